package notebook

import (
	"maps"
	"net/url"
	"regexp"
	"strings"
)

var percentEscape = regexp.MustCompile(`%[[:xdigit:]]{2}`)

// SetSource gives the cell a part of its source, and drops the values and attachments
// that only the rest used. It changes no map that the cell shares with a copy.
func (c *Cell) SetSource(source string) {
	c.Source, c.Metadata, c.Attachments, c.Extra = source, maps.Clone(c.Metadata), maps.Clone(c.Attachments), maps.Clone(c.Extra)
	if _, unknownType := c.Extra["source"]; unknownType {
		c.Extra["source"] = source
	}
	saved, values := c.Values(), map[string]string{}
	for _, span := range c.Expressions() {
		if value, ok := saved[span.Expr]; ok {
			values[span.Expr] = value
		}
	}
	c.SetValues(values)
	unescaped := percentEscape.ReplaceAllStringFunc(source, func(escape string) string {
		char, _ := url.PathUnescape(escape) // it is well formed
		return char
	})
	maps.DeleteFunc(c.Attachments, func(name string, _ Bundle) bool {
		return !strings.Contains(source, "attachment:"+name) && !strings.Contains(unescaped, "attachment:"+name)
	})
}
