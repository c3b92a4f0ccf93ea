package lms

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Match returns the gradebook entries of the people that each account stands for. An account without
// a row gets none, and an entry that two accounts claim goes to neither.
//
// Accounts are matched by ID. But Moodle names group work after the group's ID, which may equal some
// other participant's. So if the sheet has groups, every account is matched by its group's name. It
// has groups if a heading says so, or if an account's name is in one of the columns that could hold
// a group.
func (g *Gradebook) Match(accounts []Account) map[Account][]*Entry {
	// groupOf returns the entry's group if the account is named after it, allowing for the characters
	// that Moodle drops from file names.
	groupOf := func(a Account, e *Entry) string {
		for _, group := range e.details {
			if group != "" && norm.NFC.String(asFileName.Replace(group)) == norm.NFC.String(a.Name) {
				return group
			}
		}
		return ""
	}
	isMember := func(a Account, e *Entry) bool {
		group := groupOf(a, e)
		return group != "" && !slices.ContainsFunc(g.Entries, func(other *Entry) bool { return groupOf(a, other) != "" && groupOf(a, other) != group })
	}
	some := func(holds func(Account, *Entry) bool) bool {
		return slices.ContainsFunc(accounts, func(a Account) bool {
			return slices.ContainsFunc(g.Entries, func(e *Entry) bool { return holds(a, e) })
		})
	}
	// A name in such a column may also be a marker's, so an account that matches by ID and name rules
	// groups out.
	byGroup := g.hasGroups || some(func(a Account, e *Entry) bool { return groupOf(a, e) != "" }) &&
		!some(func(a Account, e *Entry) bool { return a.ID == e.ID && a.Name == e.Name })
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

var asFileName = strings.NewReplacer("_", " ", "&", "", "<", "", ">", "", `"`, "", "`", "", "|", "", "'", "", ":", "", `\`, "", "/", "")

// isNamed reports whether a name from a download can be the entry's. One word in common is
// enough, as a site may order or shorten names in another way there.
func (e *Entry) isNamed(name string) bool {
	own := words(e.label + " " + e.Name)
	own = append(own, strings.Join(words(e.Name), "")) // not every language puts spaces in a name
	return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(own, word) })
}

// words splits a name into words without case, accents or punctuation, all of which a file's name
// may lose.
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
