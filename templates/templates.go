// Package templates holds the HTML, CSS and JavaScript of published pages.
// Package reports fills the templates in.
//
// The two kinds of page are page.html and index.html. They share parts.html,
// for what surrounds the content, and cells.html, for a notebook's cells.
package templates

import (
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"sync"

	"example.com/knightbook/internal/assets/bundle"
)

//go:embed *.html *.css *.js
var files embed.FS

// The templates of a notebook's page and of the index.
var (
	Page  = parse("page.html")
	Index = parse("index.html")
)

// BaseCSS is the site's look, for other pages to share: its colours and fonts as
// custom properties, and the styles of the bar, links, buttons and footer. Its
// opening comment shows the markup.
var BaseCSS = read("base.css")

// ThemeJS goes in a page's head. It applies the theme that the reader chose on
// any page of the site, and puts the button for choosing one in the bar.
var ThemeJS = read("theme.js")

func read(name string) string {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err) // the files are embedded
	}
	return string(data)
}

// sheets returns the style sheets by name, with their nested rules flattened.
var sheets = sync.OnceValues(func() (map[string]template.CSS, error) {
	flat := map[string]template.CSS{}
	names, _ := fs.Glob(files, "*.css") // the pattern is valid
	for _, name := range names {
		css, err := bundle.Styles(read(name))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		flat[name] = template.CSS(css)
	}
	return flat, nil
})

func css(name string) (template.CSS, error) {
	flat, err := sheets()
	return flat[name], err
}

func parse(name string) *template.Template {
	return template.Must(template.New(name).Funcs(template.FuncMap{
		"css": css,
		"js":  func(name string) template.JS { return template.JS(read(name)) },
	}).ParseFS(files, name, "parts.html", "cells.html"))
}
