package highlight

import "strings"

// specialLines returns the start and end of each line that speaks to the kernel
// and not to the compiler: one that starts with % or !, outside a string or a
// comment, with the lines that a backslash joins to it.
func specialLines(source string, isGo bool) [][2]int {
	spanning := map[string]string{`"""`: `"""`, `'''`: `'''`}
	comment := "#"
	if isGo {
		spanning, comment = map[string]string{"`": "`", "/*": "*/"}, "//"
	}
	var special [][2]int
	at, continued, closer := 0, false, ""
	for line := range strings.Lines(source) {
		command := strings.TrimPrefix(line, "//gonb:")
		if continued || closer == "" && (strings.HasPrefix(command, "%") || strings.HasPrefix(command, "!")) {
			special = append(special, [2]int{at, at + len(line)})
			continued = strings.HasSuffix(line, "\\\n")
		} else {
			closer = awaited(line, closer, spanning, comment)
		}
		at += len(line)
	}
	return special
}

// awaited returns the closer of the string or comment that is open after the
// line, given the one that was open before it. Spanning holds the openers and
// closers of those that can span lines.
func awaited(line, closer string, spanning map[string]string, comment string) string {
	var quote byte // of an open one-line string
	for i := 0; i < len(line); i++ {
		switch rest := line[i:]; {
		case closer != "":
			if strings.HasPrefix(rest, closer) {
				i, closer = i+len(closer)-1, ""
			}
		case quote != 0:
			switch rest[0] {
			case '\\':
				i++
			case quote:
				quote = 0
			}
		case strings.HasPrefix(rest, comment):
			return ""
		default:
			for opener, end := range spanning {
				if strings.HasPrefix(rest, opener) {
					i, closer = i+len(opener)-1, end
				}
			}
			if closer == "" && (rest[0] == '"' || rest[0] == '\'') {
				quote = rest[0]
			}
		}
	}
	return closer
}
