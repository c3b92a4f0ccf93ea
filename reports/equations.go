package reports

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	texLabel     = regexp.MustCompile(`\\label\s*\{([^{}]+)\}`)
	texTag       = regexp.MustCompile(`\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}`)
	texReference = regexp.MustCompile(`\\(?:eq)?ref\s*\{([^{}]+)\}`)
	// numberedRows matches the environments in which each row can have a number.
	numberedRows = regexp.MustCompile(`\\begin\{(?:align|alignat|gather)\*?\}`)
)

// equationRows returns the parts of a displayed formula that can each have a number.
func equationRows(tex string) []string {
	if numberedRows.MatchString(tex) {
		return strings.SplitAfter(tex, `\\`)
	}
	return []string{tex}
}

// loneReference returns the match of a formula that is only a \ref or an \eqref, or nil.
func loneReference(tex string) []string {
	if m := texReference.FindStringSubmatch(tex); m != nil && m[0] == strings.TrimSpace(tex) {
		return m
	}
	return nil
}

// numberEquations gives a \tag to each part of a displayed formula that has a
// \label and no tag of its own. It returns the new TeX and the labels' anchors.
func (ls *labels) numberEquations(tex string) (string, []string) {
	rows := equationRows(tex)
	var ids []string
	for i, row := range rows {
		var number string
		if m := texTag.FindStringSubmatch(row); m != nil {
			number = m[1]
		}
		rows[i] = texLabel.ReplaceAllStringFunc(row, func(command string) (tag string) {
			if number == "" {
				ls.equations++
				number = strconv.Itoa(ls.equations)
				tag = `\tag{` + number + `}`
			}
			ids = append(ids, ls.define(texLabel.FindStringSubmatch(command)[1], "Equation", number))
			return tag
		})
	}
	return strings.Join(rows, ""), ids
}

// withNumbers replaces each \eqref and \ref in a formula with its number.
func (ls *labels) withNumbers(tex string) string {
	return texReference.ReplaceAllStringFunc(tex, func(typed string) string {
		l, ok := ls.lookUp(texReference.FindStringSubmatch(typed)[1], typed)
		if !ok {
			l.number = "??"
		} else if l.heading != nil {
			l.number = textTeX.Replace(l.number)
		}
		if strings.HasPrefix(typed, `\eqref`) {
			return `\text{(` + l.number + `)}`
		}
		return `\text{` + l.number + `}`
	})
}
