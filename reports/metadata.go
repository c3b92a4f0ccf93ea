package reports

import (
	"encoding/json"
	"regexp"
	"strings"
	"time"
)

// authors returns the names in one line. The notebook format has a list of
// objects with names, but people also write a list of strings, or one string.
func authors(metadata map[string]any) string {
	var names []string
	var add func(any)
	add = func(v any) {
		switch v := v.(type) {
		case string:
			if name := oneLine(v); name != "" {
				names = append(names, name)
			}
		case map[string]any:
			add(v["name"])
		case []any:
			for _, item := range v {
				add(item)
			}
		}
	}
	if add(metadata["authors"]); names == nil {
		add(metadata["author"])
	}
	if n := len(names); n > 1 {
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	}
	return strings.Join(names, "")
}

var languageTag = regexp.MustCompile(`^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*$`)

// language returns the language of a notebook's prose.
func language(metadata map[string]any) string {
	if tag, _ := metadata["lang"].(string); languageTag.MatchString(tag) {
		return tag
	}
	return "en"
}

// A date is when a notebook was written.
type date struct {
	Text string // for the reader
	ISO  string // such as 2018-12-10, or "" if the text is not understood
}

// dateOf spells out a date that begins as 2018-12-10 does, if the prose is
// English. Any other stays as it was typed.
func dateOf(metadata map[string]any) date {
	var typed string
	switch v := metadata["date"].(type) {
	case string:
		typed = oneLine(v)
	case json.Number: // a year
		typed = v.String()
	}
	iso, _, _ := strings.Cut(strings.Replace(typed, "T", " ", 1), " ")
	day, err := time.Parse(time.DateOnly, iso)
	if err != nil {
		return date{Text: typed}
	}
	switch tag := strings.ToLower(language(metadata)); {
	case tag == "en-us":
		return date{day.Format("January 2, 2006"), iso}
	case tag == "en" || strings.HasPrefix(tag, "en-"):
		return date{day.Format("2 January 2006"), iso}
	}
	return date{iso, iso}
}
