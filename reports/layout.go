package reports

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"strings"

	"example.com/knightbook/templates"
)

// A view is what the templates make a page from.
type view struct {
	Site               string // its title
	SiteURL            string
	Links              []entry
	Version, GoVersion string
	Language           string // of the prose
	Sanitized          bool

	Title       phrase
	TitleIDs    []string
	TitleNote   template.HTML
	Date        date
	Preview     preview
	Lesson      int
	Description phrase // shown under the title
	Summary     string // for search engines
	Authors     string
	Name        string // of the file, where the title does not tell the page from others
	Parameters  []Parameter
	Download    string
	Copy        template.HTML // see packedCopy
	Contents    []heading
	Body        template.HTML

	Previous, Next *entry

	Figure, Rest template.HTML // the index: what follows Body
	Entries      []entry
	Course       bool // whether the entries are lessons, in their order

	FormulaCSS   template.CSS
	FigureScript template.JS
	HasScript    bool // whether the notebook brings scripts
	HasSnippet   bool // whether one of them draws with ECharts
	Notices      []notice
	Foot         template.HTML
}

// An entry leads to another page.
type entry struct {
	Href           string
	Title, Summary phrase
	Name           string // where the title does not tell it from others
	Lesson         int
	Date           date
}

// layOut makes the pages, now that each knows the titles of the others.
func layOut(site Site, front *article, articles []*article) ([]File, error) {
	siteTitle := front.textPhrase(site.Title)
	if front.title.Text == "" {
		front.title = cmp.Or(siteTitle, plain("Notebooks"))
	}
	if front.err != nil {
		return nil, front.err
	}
	shared := view{Site: cmp.Or(siteTitle.Text, front.title.Text), SiteURL: site.URL}
	for _, link := range site.Links {
		shared.Links = append(shared.Links, entry{Href: href(link.File), Title: plain(link.Title), Summary: plain(link.Description)})
	}
	entries := make([]entry, len(articles))
	titles := map[string]int{}
	for _, a := range articles {
		if a.title.Text == "" {
			a.title = plain(a.Name)
		}
		titles[a.title.Text]++
	}
	for i, a := range articles {
		entries[i] = entry{Href: href(a.Name + ".html"), Title: a.title, Summary: a.summary(), Lesson: a.Notebook.Lesson(), Date: dateOf(a.Notebook.Metadata)}
		if titles[a.title.Text] > 1 { // as in a folder of hand-ins
			entries[i].Name = a.Name
		}
	}

	var files []File
	for i, a := range articles {
		v := shared
		v.Body, v.Contents, v.Name = body(a.blocks), a.contents(), entries[i].Name
		if i > 0 {
			v.Previous = &entries[i-1]
			a.fonts |= v.Previous.Title.fonts
		}
		if i+1 < len(entries) {
			v.Next = &entries[i+1]
			a.fonts |= v.Next.Title.fonts
		}
		file, err := a.file(templates.Page, v)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}

	v := shared
	before, chart, after := front.aroundChart()
	v.Body, v.Figure, v.Rest = body(before), body(chart), body(after)
	v.Entries, v.Course = entries, len(entries) > 0
	for i, e := range entries {
		v.Course = v.Course && e.Lesson > 0 && (i == 0 || e.Lesson > entries[i-1].Lesson)
		front.fonts |= e.Title.fonts | e.Summary.fonts
	}
	index, err := front.file(templates.Index, v)
	return append(files, index), err
}

// file completes a view with what is the article's own, and renders it.
func (a *article) file(t *template.Template, v view) (File, error) {
	v.Version, v.GoVersion = a.Version, strings.TrimPrefix(a.GoVersion, "go")
	v.Sanitized, v.Foot = a.Sanitize, template.HTML(a.Foot)
	v.Title, v.TitleIDs, v.Lesson = a.title, a.titleIDs, a.Notebook.Lesson()
	v.Description, v.Summary = a.description, a.summary().Text
	v.Authors, v.Parameters, v.Download = authors(a.Notebook.Metadata), a.Parameters, href(a.Download)
	v.Language, v.Date = language(a.Notebook.Metadata), dateOf(a.Notebook.Metadata)
	v.TitleNote, v.Copy = a.titleNote, template.HTML(a.packedCopy())
	v.HasScript, v.HasSnippet = a.hasScript, a.hasSnippet
	var assets map[string][]byte
	v.Preview, assets = a.preview(v.SiteURL)

	if err := v.carryFormulas(a.fonts | a.title.fonts | a.description.fonts); err != nil {
		return File{}, err
	}
	if (a.hasChart || a.hasSnippet) && a.FigureScript != nil {
		script, licence, err := a.renderer.figures.load(a.ctx, a.FigureScript)
		if err != nil {
			return File{}, err
		}
		v.FigureScript, v.Notices = script, append(v.Notices, licence)
	}

	var page bytes.Buffer
	if err := t.Execute(&page, v); err != nil {
		return File{}, fmt.Errorf("%s.html: %w", a.Name, err)
	}
	return File{Name: a.Name + ".html", HTML: page.Bytes(), Assets: assets, Warnings: a.warnings}, nil
}
