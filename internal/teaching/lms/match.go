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
	// groupOf returns the entry's group if the account has its name, as Moodle makes that fit for a file.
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
	// A column such as the marker's may have a student's name, too.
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
