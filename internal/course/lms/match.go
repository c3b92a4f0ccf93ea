package lms

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Match returns the entries of the people that each account stands for. An account without
// a row has none, and no entry is given to two.
//
// Accounts are matched by ID. But Moodle names group work after the group's number, which may
// also be a stranger's. So in a sheet that has groups, by its heading or by an account's name, all go by the group's name.
func (g *Gradebook) Match(accounts []Account) map[Account][]*Entry {
	isMember := func(a Account, e *Entry) bool {
		return slices.ContainsFunc(e.details, func(group string) bool { return group != "" && slices.Equal(words(group), words(a.Name)) })
	}
	byGroup := g.hasGroups || g.System == Moodle && slices.ContainsFunc(accounts, func(a Account) bool {
		return slices.ContainsFunc(g.Entries, func(e *Entry) bool { return isMember(a, e) && !e.isNamed(a.Name) })
	})
	matched := map[Account][]*Entry{}
	for _, e := range g.Entries {
		var claims []Account
		for _, a := range accounts {
			fits := a.ID == e.ID && (g.System == Canvas || e.isNamed(a.Name))
			if byGroup {
				fits = isMember(a, e)
			}
			if a.System == g.System && fits && !slices.Contains(claims, a) {
				claims = append(claims, a)
			}
		}
		if len(claims) == 1 {
			matched[claims[0]] = append(matched[claims[0]], e)
		}
	}
	return matched
}

// isNamed reports whether a name from a download can be the entry's. One word in common is
// enough, as a site may order or shorten names in another way there.
func (e *Entry) isNamed(name string) bool {
	own := words(e.label + " " + e.Name)
	return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(own, word) })
}

// words returns those of a name without case, accents or punctuation, all of which a file's name may lose.
func words(name string) []string {
	plain := strings.Map(func(c rune) rune {
		switch {
		case unicode.IsLetter(c) || unicode.IsNumber(c):
			return unicode.ToLower(c)
		case unicode.IsSpace(c) || c == '_' || c == '-':
			return ' '
		}
		return -1
	}, norm.NFD.String(name))
	return strings.Fields(plain)
}
