package reports

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"html/template"
	"strings"

	"example.com/knightbook/reports/internal/formula"
	"example.com/knightbook/templates"
)

// A pageView fills [templates.Page].
type pageView struct {
	frame
	Lesson         *int   // nil if it is none
	Name           string // as in an entry
	Parameters     []Parameter
	Download       string // an address, or ""
	Contents       []heading
	Body           []group
	Previous, Next *entry
}

// An indexView fills [templates.Index].
type indexView struct {
	frame
	Body, Figure, Rest []group // the front notebook: before its first figure, that figure, and after it
	Entries            []entry
	Course             bool // whether the entries are lessons, in their order
}

// A frame is what both kinds of page have around their content.
type frame struct {
	head
	libraries
	Site     siteView
	Language string // of the prose
	Authors  string
	Date     date
	Summary  string // for search engines
	Preview  preview
	Website  bool          // whether link previews call it a website, and not an article
	Copy     template.HTML // see pictureSet.pack
	Foot     template.HTML
}

// A siteView is the same for every page of a site.
type siteView struct {
	Title              string
	Links              []entry
	Version, GoVersion string
	Sanitized          bool
	url                string
}

// An entry leads to another page.
type entry struct {
	Href           string
	Title, Summary phrase
	Name           string // of the file, if another page has the same title
	Lesson         *int   // nil if it is none
	Date           date
}

// layOut makes the pages, now that the titles of all are known.
func (r *Renderer) layOut(ctx context.Context, site Site, front *article, articles []*article) ([]File, error) {
	if front.head.Title.Text == "" {
		front.head.Title = cmp.Or(front.siteTitle, plainPhrase("Notebooks"))
	}
	for _, a := range articles {
		if a.head.Title.Text == "" {
			a.head.Title = plainPhrase(a.Name)
		}
	}
	l := layout{
		renderer: r,
		entries:  entriesOf(articles),
		site: siteView{
			Title: cmp.Or(front.siteTitle.Text, front.head.Title.Text), url: site.URL, Sanitized: r.options.Sanitize,
			Version: r.options.Version, GoVersion: strings.TrimPrefix(r.options.GoVersion, "go"),
		},
	}
	for _, link := range site.Links {
		l.site.Links = append(l.site.Links, entry{Href: href(link.File), Title: plainPhrase(link.Title), Summary: plainPhrase(link.Description)})
	}

	var files []File
	for i, a := range articles {
		file, err := l.page(ctx, a, i)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	index, err := l.index(ctx, front)
	return append(files, index), err
}

func entriesOf(articles []*article) []entry {
	titles := map[string]int{}
	for _, a := range articles {
		titles[a.head.Title.Text]++
	}
	entries := make([]entry, len(articles))
	for i, a := range articles {
		entries[i] = entry{
			Href: href(a.fileName()), Title: a.head.Title, Summary: a.head.summary(),
			Date: dateOf(a.Notebook.Metadata),
		}
		if a.Notebook.IsLesson() {
			entries[i].Lesson = new(a.Notebook.Lesson())
		}
		if titles[a.head.Title.Text] > 1 { // as in a folder of hand-ins
			entries[i].Name = a.Name
		}
	}
	return entries
}

// A layout writes the pages of one site.
type layout struct {
	renderer *Renderer
	site     siteView
	entries  []entry // one for each page but the index
}

// page writes the article that has entry i.
func (l layout) page(ctx context.Context, a *article, i int) (File, error) {
	v := &pageView{
		Lesson: l.entries[i].Lesson, Name: l.entries[i].Name, Parameters: a.Parameters, Download: href(a.Download),
		Contents: contents(a.headings), Body: groupsOf(a.blocks),
	}
	var fonts formula.Fonts
	if i > 0 {
		v.Previous = &l.entries[i-1]
		fonts |= v.Previous.Title.fonts
	}
	if i+1 < len(l.entries) {
		v.Next = &l.entries[i+1]
		fonts |= v.Next.Title.fonts
	}
	var err error
	if v.frame, err = l.frame(ctx, a, fonts); err != nil {
		return File{}, err
	}
	return write(a, templates.Page, v, v.Preview.files)
}

func (l layout) index(ctx context.Context, front *article) (File, error) {
	before, chart, after := splitAtChart(front.blocks)
	v := &indexView{
		Body: groupsOf(before), Figure: groupsOf(chart), Rest: groupsOf(after),
		Entries: l.entries, Course: len(l.entries) > 0,
	}
	var fonts formula.Fonts
	for i, e := range l.entries {
		v.Course = v.Course && e.Lesson != nil && (i == 0 || *e.Lesson > *l.entries[i-1].Lesson)
		fonts |= e.Title.fonts | e.Summary.fonts
	}
	var err error
	if v.frame, err = l.frame(ctx, front, fonts); err != nil {
		return File{}, err
	}
	v.Website = len(l.entries) > 0
	return write(front, templates.Index, v, v.Preview.files)
}

// frame returns an article's frame. The fonts are those of what its page quotes
// from other pages.
func (l layout) frame(ctx context.Context, a *article, fonts formula.Fonts) (frame, error) {
	metadata := a.Notebook.Metadata
	f := frame{
		head: a.head, Site: l.site, Summary: a.head.summary().Text, Foot: template.HTML(a.Foot),
		Language: language(metadata), Authors: authors(metadata), Date: dateOf(metadata), Preview: previewOf(a, l.site.url),
		libraries: libraries{HasScript: a.needs.script, HasSnippet: a.needs.snippet},
	}
	if a.Copy != nil && a.Download != "" {
		f.Copy = template.HTML(a.pictures.pack(a.Copy))
	}
	if err := f.carryFormulas(fonts | a.needs.fonts | a.head.Title.fonts | a.head.Description.fonts); err != nil {
		return frame{}, err
	}
	if wrap := l.renderer.options.FigureScript; wrap != nil && (a.needs.chart || a.needs.snippet) {
		script, licence, err := l.renderer.figures.load(ctx, wrap)
		if err != nil {
			return frame{}, err
		}
		f.FigureScript, f.Notices = script, append(f.Notices, licence)
	}
	return f, nil
}

func write(a *article, t *template.Template, view any, assets map[string][]byte) (File, error) {
	var page bytes.Buffer
	if err := t.Execute(&page, view); err != nil {
		return File{}, fmt.Errorf("%s: %w", a.fileName(), err)
	}
	return File{Name: a.fileName(), HTML: page.Bytes(), Assets: assets, Warnings: a.warnings.list}, nil
}
