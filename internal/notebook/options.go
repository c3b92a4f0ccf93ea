package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A cell's options are its metadata, as they follow the language of a fence or
// the name of a region: key=value pairs, or one JSON object.

var optionKey = regexp.MustCompile(`^[a-zA-Z0-9_.@/-]+`)

var errTags = errors.New(`tags are a list in straight quotes, as in tags=["hide-input", "solution"]`)

func parseOptions(text string) (object, error) {
	metadata := object{}
	for text != "" {
		key := optionKey.FindString(text)
		rest, hasValue := strings.CutPrefix(strings.TrimSpace(text[len(key):]), "=")
		if key == "" && text[0] != '{' {
			return nil, unreadable(text)
		}
		if key != "" && !hasValue {
			metadata[key], text = nil, rest
			continue
		}
		rest = strings.TrimSpace(rest)
		length := valueLength(rest)
		value, ok := parseValue(rest[:length])
		all, isObject := value.(object)
		switch {
		case !ok || key == "" && !isObject:
			return nil, unreadable(text)
		case key == "":
			maps.Copy(metadata, all)
		case metadata[key] != nil:
			return nil, fmt.Errorf("the option %s is given twice", key)
		default:
			metadata[key] = value
		}
		text = strings.TrimSpace(rest[length:])
	}
	return metadata, checkTags(metadata)
}

func unreadable(options string) error {
	return fmt.Errorf(`cannot read the options from %.30q on; write them as in tags=["hide-input"]`, options)
}

// checkTags refuses tags in a form that would be ignored, since an ignored tag could publish a
// solution.
func checkTags(metadata object) error {
	for key, value := range metadata {
		tags, isList := value.([]any)
		switch {
		case !strings.EqualFold(strings.TrimSuffix(key, "s"), "tag"):
			continue
		case key != "tags" || !isList:
			return errTags
		}
		for _, tag := range tags {
			if s, ok := tag.(string); !ok || strings.ContainsAny(s, "“”‘’") {
				return errTags
			}
		}
	}
	return nil
}

// valueLength returns the offset of the first space outside quotes and brackets.
func valueLength(text string) int {
	var quote byte
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case depth <= 0 && (c == ' ' || c == '\t'):
			return i
		}
	}
	return len(text)
}

// parseValue reads JSON, or else YAML, which covers the Python literals that
// Jupytext also takes.
func parseValue(text string) (value any, ok bool) {
	if json.Valid([]byte(text)) {
		value, err := decodeValue([]byte(text))
		return value, err == nil
	}
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return nil, false
	}
	value, err := fromYAML(document.Content[0], len(text))
	return value, err == nil
}

// cutTitle takes off the words that come before a region's options.
func cutTitle(text string) (title, options string) {
	i := strings.IndexAny(text, "={[")
	if i < 0 {
		return text, ""
	}
	if text[i] != '{' { // the last word is a key
		i = strings.LastIndexAny(strings.TrimSpace(text[:i]), " \t") + 1
	}
	return strings.TrimSpace(text[:i]), text[i:]
}

// sessionKeys are cell metadata that describe a run or a view and not the text,
// and so stay out of a Markdown file.
var sessionKeys = []string{
	"autoscroll", "collapsed", "scrolled", "trusted", "execution", "ExecuteTime", valuesKey,
	"lines_to_next_cell", "lines_to_end_of_cell_marker", "cell_marker", "region_name",
}

// formatOptions returns a cell's options with a space before them, or "".
func formatOptions(metadata object) (string, error) {
	metadata = maps.Clone(metadata)
	maps.DeleteFunc(metadata, func(key string, _ any) bool { return slices.Contains(sessionKeys, key) })
	var options strings.Builder
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		if key == "" || optionKey.FindString(key) != key {
			all, err := oneLineJSON(metadata)
			return " " + all, err
		}
		value, err := oneLineJSON(metadata[key])
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&options, " %s=%s", key, value)
	}
	return options.String(), nil
}

// oneLineJSON spaces its text as Python does. It holds no backtick and no ">",
// which would break a fence or a comment, and no no-break space, which would be read as a space.
func oneLineJSON(v any) (string, error) {
	data, err := json.Marshal(v)
	var text strings.Builder
	inString := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '`':
			text.WriteString(`\u0060`)
		case bytes.HasPrefix(data[i:], []byte("\u00a0")):
			text.WriteString(`\u00a0`)
			i++
		case c == '\\':
			text.Write(data[i : i+2])
			i++
		case !inString && (c == ',' || c == ':'):
			text.WriteString(string(c) + " ")
		default:
			inString = inString != (c == '"')
			text.WriteByte(c)
		}
	}
	return text.String(), err
}
