// Package parameters reads and sets the values that a notebook declares in its cells tagged
// "parameters". A value is written into the cell as a literal, so it never becomes code.
package parameters

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/notebook"
)

// Tag marks the cell whose declarations can be set.
const Tag = "parameters"

// A Setting gives a parameter a value.
type Setting struct{ Name, Value string }

// ParseSetting reads NAME=VALUE.
func ParseSetting(text string) (Setting, error) {
	name, value, ok := strings.Cut(text, "=")
	if name = strings.TrimSpace(name); !ok || !token.IsIdentifier(name) {
		return Setting{}, fmt.Errorf("parameter %q: want NAME=VALUE, such as trials=1e6", text)
	}
	return Setting{name, value}, nil
}

// Set rewrites the declarations that the settings name, in every
// notebook that has them. A value is read according to the declaration's type and
// written as a literal, so it never becomes code. The result lists for each
// notebook the settings that it took, with their values as Go.
//
// A name that no notebook has and a value of the wrong type are errors, which
// list the choices.
func Set(notebooks []*notebook.Notebook, settings []Setting) ([][]Setting, error) {
	taken := make([][]Setting, len(notebooks))
	for n, s := range settings {
		if slices.ContainsFunc(settings[n+1:], func(later Setting) bool { return later.Name == s.Name }) {
			continue
		}
		known := false
		for i, nb := range notebooks {
			literal, err := set(nb, s)
			if err != nil {
				return nil, fmt.Errorf("%w\n%s", err, choices(notebooks[i:i+1]))
			}
			if literal != "" {
				known, taken[i] = true, append(taken[i], Setting{s.Name, literal})
			}
		}
		if !known {
			return nil, fmt.Errorf("no notebook has a parameter %q\n%s", s.Name, choices(notebooks))
		}
	}
	return taken, nil
}

// set returns the literal that it wrote, or "" if nb has no such parameter.
func set(nb *notebook.Notebook, s Setting) (literal string, err error) {
	params, err := parametersOf(nb)
	if err != nil {
		return "", err
	}
	for _, p := range params {
		if p.name != s.Name {
			continue
		}
		if literal, err = p.literal(s.Value); err != nil {
			return "", fmt.Errorf("%s: parameter %s: %w", placeOf(nb, p), s.Name, err)
		}
		c := &nb.Cells[p.cell]
		c.Source = c.Source[:p.start] + p.before + literal + p.after + c.Source[p.end:]
	}
	return literal, nil
}

func placeOf(nb *notebook.Notebook, p parameter) string {
	if c := nb.Cells[p.cell]; c.Line > 0 {
		return nb.Place(p.cell+1, 1+strings.Count(c.Source[:p.start], "\n"))
	}
	return nb.Place(p.cell+1, 0)
}

func parametersOf(nb *notebook.Notebook) ([]parameter, error) {
	var params []parameter
	for i, c := range nb.Cells {
		if c.Type != notebook.Code || !c.HasTag(Tag) {
			continue
		}
		decls, err := parseDeclarations(c.Source)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			return nil, fmt.Errorf("%s: a parameters cell holds var and const declarations: %s",
				nb.Place(i+1, list[0].Pos.Line), list[0].Msg)
		}
		for _, p := range decls.parameters(c.Source) {
			p.cell = i
			params = append(params, p)
		}
	}
	return params, nil
}

func choices(notebooks []*notebook.Notebook) string {
	var list strings.Builder
	for _, nb := range notebooks {
		params, _ := parametersOf(nb) // a cell that does not parse offers no choices
		var names []string
		for _, p := range params {
			if p.fixed == nil {
				names = append(names, fmt.Sprintf("%s (%s)", p.name, typeName(p.typ)))
			}
		}
		if names != nil {
			fmt.Fprintf(&list, "\n  %s: %s", filepath.Base(nb.Path), strings.Join(names, ", "))
		}
	}
	if list.Len() == 0 {
		return `There are no parameters to set: declare them with var or const in a cell tagged "parameters".`
	}
	return "The parameters are:" + list.String()
}
