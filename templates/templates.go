// Package templates holds the HTML, CSS and JavaScript of published pages.
// Package reports fills the templates in.
package templates

import (
	"embed"
	"html/template"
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

func parse(name string) *template.Template {
	return template.Must(template.New(name).Funcs(template.FuncMap{
		"css": func(name string) template.CSS { return template.CSS(read(name)) },
		"js":  func(name string) template.JS { return template.JS(read(name)) },
	}).ParseFS(files, name, "parts.html", "cells.html"))
}
