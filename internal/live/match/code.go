package match

import (
	"regexp"
	"slices"
	"strings"
)

// These are as in browser/code.js.
var (
	// token matches a special line, a comment, a literal, a word, or any other character but a blank.
	token = regexp.MustCompile(`\n(?://gonb:)?[%!].*|//.*|/\*(?s:.*?)(?:\*/|$)|` + "`[^`]*`?" +
		`|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[\w\x{80}-\x{10FFFF}]+|[^ \t\r]`)
	mainLine = regexp.MustCompile(`^\n(?://gonb:)?%(?:%|main\b)`)
	word     = regexp.MustCompile(`^[\w\x{80}-\x{10FFFF}]`)
)

// scan returns the tokens but for comments. That of a special line begins with the line feed before it.
func scan(source string) []string {
	return slices.DeleteFunc(token.FindAllString("\n"+source, -1), func(t string) bool {
		return strings.HasPrefix(t, "//") || strings.HasPrefix(t, "/*")
	})
}

func plainCode(tokens []string) string {
	var kept []string
	for _, t := range tokens {
		if t = strings.TrimRight(strings.TrimPrefix(t, "\n"), " \t\r"); t != "" {
			kept = append(kept, t)
		}
	}
	return strings.Join(kept, " ")
}

func declaredNames(tokens []string) (names []string) {
	if main := slices.IndexFunc(tokens, mainLine.MatchString); main >= 0 {
		tokens = tokens[:main]
	}
	add := func(name string) {
		if word.MatchString(name) && name != "_" && name != "init" && name != "main" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, s := range statements(tokens) {
		switch {
		case len(s) < 2:
		case s[0] == "func":
			add(functionName(s[1:]))
		case s[0] == "const" || s[0] == "type" || s[0] == "var":
			specs := [][]string{s[1:]}
			if s[1] == "(" {
				specs = statements(s[2:max(2, len(s)-1)])
			}
			for _, spec := range specs {
				for i := 0; i < len(spec) && (i == 0 || spec[i-1] == ","); i += 2 {
					add(spec[i])
				}
			}
		}
	}
	return names
}

// statements splits tokens where Go ends a statement, outside all brackets.
func statements(tokens []string) (all [][]string) {
	var current []string
	depth, mayEnd := 0, false
	for _, t := range tokens {
		if t[0] == '\n' {
			t = "\n" // a special line is a blank one to Go
		}
		switch {
		case depth == 0 && (t == ";" || t == "\n" && mayEnd):
			all, current, mayEnd = append(all, current), nil, false
		case depth > 0 || t != "\n":
			current, mayEnd = append(current, t), word.MatchString(t) || strings.ContainsAny(t[:1], ")]}\"'`")
		}
		switch t {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth = max(0, depth-1)
		}
	}
	return append(all, current)
}

// functionName takes the tokens after "func".
func functionName(tokens []string) string {
	if tokens[0] != "(" {
		return tokens[0]
	}
	end := slices.Index(tokens, ")")
	if end < 0 || end+1 == len(tokens) {
		return ""
	}
	receiver := slices.IndexFunc(tokens, func(t string) bool { return t == "[" || t == ")" }) - 1
	return tokens[receiver] + "." + tokens[end+1]
}
