package structure

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"example.com/knightbook/internal/test/testenv"
)

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// readPage returns the targets of a Markdown file's links and pictures, and the
// anchors that GitHub gives its headings.
func readPage(files fs.FS, name string) (links, anchors []string, err error) {
	source, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, nil, err
	}
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			links = append(links, string(node.Destination))
		case *ast.Image:
			links = append(links, string(node.Destination))
		case *ast.Heading:
			words := notInAnchor.ReplaceAllString(string(node.Lines().Value(source)), "")
			anchors = append(anchors, strings.ReplaceAll(strings.ToLower(words), " ", "-"))
		}
		return ast.WalkContinue, nil
	})
	return links, anchors, err
}

// follow returns an error if a relative link on a page leads to no file, or to no heading.
func follow(files fs.FS, page, link string) error {
	address, err := url.Parse(link)
	if err != nil || address.IsAbs() {
		return err
	}
	target := page
	if address.Path != "" {
		target = path.Join(path.Dir(page), address.Path)
	}
	if address.Fragment == "" {
		_, err := fs.Stat(files, target)
		return err
	}
	_, anchors, err := readPage(files, target)
	if err == nil && !slices.Contains(anchors, address.Fragment) {
		return fmt.Errorf("%s has only the anchors %q", target, anchors)
	}
	return err
}

func TestFollow(t *testing.T) {
	files := fstest.MapFS{
		"README.md": {Data: []byte("# Top\n")},
		"docs/a.md": {Data: []byte("## A reader's `work`\n\n```sh\n# comment\n```\n")},
	}
	for link, want := range map[string]bool{
		"../README.md": true, "../README.md#top": true, "#a-readers-work": true, "https://example.com/b.md": true,
		"README.md": false, "b.md#top": false, "#top": false, "#comment": false,
	} {
		if err := follow(files, "docs/a.md", link); (err == nil) != want {
			t.Errorf("%s: got %v, want it to resolve: %t", link, err, want)
		}
	}
}

func TestLinksInTheDocsResolve(t *testing.T) {
	files := os.DirFS(testenv.Root(t))
	pages, _ := fs.Glob(files, "docs/*.md")
	if len(pages) == 0 {
		t.Fatal("there are no pages in docs")
	}
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		links, _, err := readPage(files, page)
		if err != nil || len(links) == 0 {
			t.Errorf("%s has no links: %v", page, err)
		}
		for _, link := range links {
			if err := follow(files, page, link); err != nil {
				t.Errorf("%s links to %s: %v", page, link, err)
			}
		}
	}
}
