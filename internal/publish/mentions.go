package publish

import (
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/protocol/figure"
)

var (
	quotedText = regexp.MustCompile("\"([^\"\n]+)\"|`([^`\n]+)`|'([^'\n]+)'")
	shellLine  = regexp.MustCompile(`(?m)^\s*!.*|(?s)\A%%(bash|sh|script)\b.*`)
	linkTarget = regexp.MustCompile(`(?:\]\(|\]:|\b(?:src|href|data|poster)\s*=)\s*(?:<([^>\n]+)>|"([^"\n]+)"|'([^'\n]+)'|([^\s)>]+))`)
)

// maxMention is the length above which a text is not taken for a path.
const maxMention = 255

// Mentioned returns the paths that the notebooks of the last build seem to name,
// whether or not there is such a file: in their code, which may read them, and in
// their prose and outputs, which may show them. A path in code may be a pattern.
func (b *Builder) Mentioned() (inCode, inProse []string) {
	for _, nb := range b.last {
		folder := Folder(nb.Path)
		for _, c := range nb.Cells {
			inCode = appendPaths(inCode, folder, namesInCode(c))
			var shown []string
			if c.Type != notebook.Code {
				shown = append(shown, c.Source)
			}
			for _, o := range c.Outputs {
				html, _ := o.Data.Text("text/html")
				if strings.Contains(html, "<"+figure.Tag) { // a figure is large, and links to no file
					continue
				}
				markdown, _ := o.Data.Text("text/markdown")
				shown = append(shown, html, markdown)
			}
			inProse = appendPaths(inProse, filepath.Dir(nb.Path), linkedFiles(shown))
		}
	}
	return inCode, inProse
}

// namesInCode returns the texts in a cell's code and computed values that could name a file.
func namesInCode(c notebook.Cell) (names []string) {
	if c.Type == notebook.Code {
		names = groups(quotedText, c.Source)
		for _, line := range shellLine.FindAllString(c.Source, -1) {
			names = append(names, strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n!<>|;&=\"'", r) })...)
		}
	}
	for _, span := range c.Expressions() {
		names = append(names, groups(quotedText, span.Expr)...)
	}
	return names
}

func linkedFiles(texts []string) (names []string) {
	for _, text := range texts {
		for _, address := range groups(linkTarget, text) {
			if u, err := url.Parse(address); err != nil {
				names = append(names, address)
			} else if u.Scheme == "" && u.Host == "" && u.Path != "" {
				names = append(names, u.Path)
			}
		}
	}
	return names
}

// groups returns of each match the one group that took part in it.
func groups(pattern *regexp.Regexp, text string) (found []string) {
	for _, m := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, strings.Join(m[1:], ""))
	}
	return found
}

// appendPaths appends the paths that the names would have from dir. It skips names such as "." and
// "/", which are mostly just text, and absolute names without an extension, such as /dev/null.
func appendPaths(paths []string, dir string, names []string) []string {
	for _, name := range names {
		switch {
		case len(name) > maxMention || strings.Trim(name, "./*? ") == "":
		case !filepath.IsAbs(name):
			paths = append(paths, filepath.Join(dir, name))
		case filepath.Ext(name) != "":
			paths = append(paths, name)
		}
	}
	return paths
}
