package reports

import (
	"regexp"
	"strings"
)

// This file turns the labels of a displayed formula into tags for a resolved copy.
// JupyterLab's MathJax refuses a \label that it meets a second time, as it does whenever
// a cell is rendered again. Unlike KaTeX, it also refuses a \tag inside aligned or the like.

var (
	// rowEnd matches what follows the content of a row.
	rowEnd = regexp.MustCompile(`(?:\s|\n[ \t>]*)*(?:\\\\|\\end\{(?:align|alignat|gather|equation|multline|eqnarray)\*?\}(?:\s|\n[ \t>]*)*)?$`)

	emptiedLine = regexp.MustCompile(`\n(?:[ \t>]*\n)+`)
)

// tagEquations removes a formula's labels, and ends each labelled row with the \tag that the page
// gives it. A label in Quarto's spelling, if not "", is that of the first row. It also returns
// the label of each tag up to the last that has one.
func tagEquations(tex, quartoLabel string, numberOf func(name string) string) (tagged string, names []string) {
	if quartoLabel != "" {
		tex = `\label{` + quartoLabel + `}` + tex
	}
	rows := equationRows(tex)
	named := 0
	for i, row := range rows {
		var name, number string
		for _, m := range texLabel.FindAllStringSubmatch(row, -1) {
			if n := numberOf(m[1]); name == "" && n != "" {
				name, number = m[1], n
			}
		}
		row = texLabel.ReplaceAllLiteralString(row, "")
		if name != "" && !texTag.MatchString(row) {
			row = withTag(row, number)
		}
		if rows[i] = row; texTag.MatchString(row) {
			names = append(names, name)
		}
		if name != "" {
			named = len(names)
		}
	}
	return emptiedLine.ReplaceAllLiteralString(strings.Join(rows, ""), "\n"), names[:named]
}

func withTag(row, number string) string {
	end, gap := rowEnd.FindStringIndex(row)[0], " "
	if strings.Contains(strings.ReplaceAll(lineBefore(row, end), `\%`, ""), "%") { // the line ends in a comment
		gap = "\n" + indentOf(row, end)
	}
	return row[:end] + gap + `\tag{` + number + `}` + row[end:]
}
