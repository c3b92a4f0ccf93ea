package student

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/notebook/listed"
)

// This file tells the teacher which files are withheld as results.

// WhyWithheld returns the reason why students lack a file that the author has listed or shown,
// or "". The name, which may be a pattern, leads from dir.
func (e *Edition) WhyWithheld(dir, name string) string {
	files, _ := listed.Expand(dir, name, false)
	for _, file := range files {
		if reason := e.withheld[file]; reason != "" {
			return reason
		}
	}
	return ""
}

// CheckListed returns an error if a listed file is withheld. A check that reads
// its folder would pass over it in silence, and give other marks.
func (e *Edition) CheckListed() error {
	for _, f := range e.Files {
		if f.Kind == Listed && e.isResult(f) {
			return fmt.Errorf("%s: checks cannot have %s, as %s. Under files, name it in full if students may have it, or else list less",
				f.Notebook.Path, disk.Short(f.Path), e.withheld[f.Path])
		}
	}
	return nil
}

const maxNamesShown = 10

// LeftOut returns warnings of the teacher's files of these kinds that are withheld, and that the edition has not written.
// They give no line to paste, since only the teacher knows which of the files are data.
func (s *Scratch) LeftOut(e *Edition, kinds ...Kind) (warnings []string) {
	type group struct {
		notebook, noun, reason string
	}
	var groups []group
	names, seen := map[group][]string{}, map[string]bool{}
	for _, f := range e.Files {
		if f.Kind == Code { // any notebook can list it
			f.Notebook, f.Base = e.Sources[0].Notebook, e.Sources[0].Dir
		}
		name, _ := filepath.Rel(f.Base, f.Path) // both are absolute
		if !slices.Contains(kinds, f.Kind) || !e.isResult(f) || seen[f.Path] || exists(s.Path(f.Base), name) {
			continue
		}
		g := group{f.Notebook.Path, "file", e.withheld[f.Path]}
		if f.Kind == Picture {
			g.noun = "picture"
		}
		if names[g] == nil {
			groups = append(groups, g)
		}
		names[g], seen[f.Path] = append(names[g], filepath.ToSlash(name)), true
	}
	for _, g := range groups {
		left := names[g]
		subject := "the " + g.noun + " " + left[0]
		if len(left) > maxNamesShown {
			left = append(left[:maxNamesShown], fmt.Sprint("and ", len(left)-maxNamesShown, " more"))
		}
		if len(left) > 1 {
			subject = "each of the " + g.noun + "s " + strings.Join(left, ", ")
		}
		warnings = append(warnings, fmt.Sprintf("%s: %s is left out, as %s. Name in full, under files, any that students may have", g.notebook, subject, g.reason))
	}
	return warnings
}
