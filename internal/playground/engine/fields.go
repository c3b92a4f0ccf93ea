package engine

import "strings"

// Tab returns "paths" or "walks".
func (s Settings) Tab() string { return s.tab }

// Reach returns the largest coordinate, of either sign, that a square in the settings may have.
func (s Settings) Reach() int {
	if !s.Board.Finite() {
		return maxReach
	}
	return maxSide
}

// Fields returns each of the tab's settings as the form shows it.
func (s Settings) Fields() map[string]string {
	fields := map[string]string{}
	for _, name := range names[s.tab] {
		fields[name] = s.Get(name)
	}
	return fields
}

// Address returns the settings in the form that Parse reads, without the #.
func (s Settings) Address() string {
	var pairs []string
	fields := s.Fields()
	for _, name := range names[s.tab] {
		if fields[name] != "" {
			pairs = append(pairs, name+"="+fields[name])
		}
	}
	return s.tab + "?" + strings.Join(pairs, "&")
}
