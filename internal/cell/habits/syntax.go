package habits

import (
	"strings"
)

// A spelling is a habit that shows in one line, which no valid Go looks like.
type spelling struct {
	when   string // matches the line once it is masked
	unless string // matches the lines that are something else after all
	hint   string
}

const (
	start   = `(?:^|[{};])\s*`    // of a statement
	opens   = `\s*(?::|\{.*)\s*$` // the end of a line that starts a block
	forIn   = start + `for\s+(` + name + `)\s+in\s+`
	forTwo  = start + `for\s+\(?(` + name + `),\s*(` + name + `)\)?\s+in\s+`
	forCall = start + `for\s+(` + name + `)\s*(?:\sin\s|:?=)\s*range\s*`
	value   = `(?:[=(,]|\breturn\b|\brange\b|\bin\b)\s*` // what stands before a value
	simple  = `((?:[^(),]|\([^()]*\))+)`                 // an argument
	header  = `(.+?)(?:\s*[:{]|\s+\{.*|\{\s.*)\s*$`      // any text, and then opens; a literal's brace has no space beside it

	// declares matches where a word of Python's may be the name of something in Go.
	declares = `\b(?:(?:var|const|type|func|return|range|case|if|for|switch|chan|go|defer)\s+|func\s*\([^()]*\)\s*)(?:and|or|in|is)\s+[^\pL\pN_"']|\b(?:var|const|type)\s+(?:and|or|in|is)\b`
)

const noExceptions = "Go has no exceptions; a function that can fail returns an error, to test with: if err != nil { … }"

// statements holds the habits that shape a whole line. Only the first that fits counts.
var statements = []spelling{
	{when: start + `while\s*\(?(?:True|true|1)\)?` + opens, hint: "Go has no while; a loop without a condition is: for { … }"},
	{when: start + `while\b\s*` + header, unless: `\bwhile\s*[:=.,]`, hint: "Go has no while; write: for $1 { … }"},
	{when: forIn + `range\(len\(` + simple + `\)\)` + opens, hint: "to go through the positions, write: for $1 := range $2 { … }"},
	{when: forIn + `range\(` + simple + `\)` + opens, hint: "to count from 0, write: for $1 := range $2 { … }"},
	{when: forCall + `\(` + simple + `,` + simple + `\)` + opens, hint: "to count from $2, write: for $1 := $2; $1 < $3; $1++ { … }"},
	{when: forCall + `\(` + simple + `,` + simple + `,\s*-(\d+)\)` + opens, hint: "to count down, write: for $1 := $2; $1 > $3; $1 -= $4 { … }"},
	{when: forCall + `\(` + simple + `,` + simple + `,\s*(\d+)\)` + opens, hint: "to count in steps, write: for $1 := $2; $1 < $3; $1 += $4 { … }"},
	{when: forTwo + `enumerate\(` + simple + `\)` + opens, hint: "range gives both position and item: for $1, $2 := range $3 { … }"},
	{when: forTwo + `(.+)\.items\(\)` + opens, hint: "range gives both key and value: for $1, $2 := range $3 { … }"},
	{when: forIn + `(.+)\.keys\(\)` + opens, hint: "to go through the keys, write: for $1 := range $2 { … }"},
	{when: forIn + `(.+)\.values\(\)` + opens, hint: "to go through the values, write: for _, $1 := range $2 { … }"},
	{when: forIn + `range\s+` + header, hint: "write := in place of in: for $1 := range $2 { … }"},
	{
		when: forIn + header, unless: `\bin\s+(?:range\b|[:=<>!])`,
		hint: "to go through the items of a slice, write: for _, $1 := range $2 { … }; for the keys of a map, leave out the _,",
	},
	{when: forTwo, hint: "Go has no for … in, and unpacks no items; write: for _, item := range items { … }"},
	{when: `[\[({].*[\pL\pN_)\]]\s+for\s+[\pL\pN_, ]+\sin\s`, hint: "Go has no comprehensions; write a for loop, and collect with: result = append(result, item)"},
	{when: start + `elif\b\s*([^\s:=.,].*?)` + opens, hint: "Go has no elif; write: } else if $1 {"},
	{when: `^\s*else\b`, hint: "else goes on the line of the } that ends its if: } else {"},
	{when: `^\s*def\s+(` + name + `)\s*\(`, hint: "a function starts with func, and names its types, as in: func $1(n int) int { … }"},
	{when: `^\s*func\b[^{]*\)\s*->`, hint: "the type of the result follows the parameters without an arrow, as in: func f(n int) int { … }"},
	{when: `^\s*func\s+` + name + `\((` + name + `)\s*:\s*\S`, hint: "a parameter's type follows its name without a colon, as in: $1 int"},
	{when: `^\s+func\s+(` + name + `)\([^():]*\)[^:]*\{`, hint: "a function with a name stands by itself, and not inside another: move $1 out"},
	{when: `^\s*(&&|\|\|)`, hint: "a line can be broken after $1, but not before it"},
	{when: `^\s*class\s+(` + name + `)\s*[:({]`, hint: "Go has no classes; for a value with fields, write: type $1 struct { X, Y int }"},
	{when: `^\s*import\s+math\s*$|^\s*from\s+math\s+import\b`, hint: "leave this line out: a cell imports math for you when you write, say, math.Sqrt(x)"},
	{when: `^\s*(?:import|from)\s+random\b[^"]*$`, hint: "leave this line out: a cell imports rand for you when you write, say, rand.IntN(6)"},
	{
		when: `^\s*import\s+[\pL\pN_.]+(?:\s+as\s+\S+)?\s*$|^\s*from\s+\S+\s+import\b`,
		hint: `a cell imports Go's usual packages for you, and none of Python's; an import of your own has quotes, as in: import "strings"`,
	},
	{when: start + `(?:try\s*\{\s*$|except\s+\pL[^=]*:\s*$)`, hint: noExceptions},
	{when: `^\s*raise\s+\pL`, unless: `^\s*raise\s+[\pL\pN_.]+\s*$`, hint: `Go has no raise; to stop the program, write: panic("why")`},
	{when: `^\s*assert\s+.*(?:==|[<>]|!=)`, unless: `^\s*assert\s+:?=`, hint: `Go has no assert; write: if !(condition) { panic("why") }`},
	{when: `^\s*del\s+(` + name + `)\[(.+)\]\s*$`, hint: "to remove a key from a map, write: delete($1, $2); for a slice there is slices.Delete"},
	{when: `^\s*print\s+["'\pL\pN]`, unless: `^\s*print\s+(?:bool|func)\b`, hint: "to print, write: fmt.Println(…)"},
	{when: `[\pL\pN_)\]"']\s+if\s.+\selse\s+[^\s{]`, unless: `\belse\s+if\b`, hint: "Go has no if inside an expression; set the variable in a statement: if … { … } else { … }"},
	{when: start + `(?:if|else|for|func|switch)\b[^{]*:\s*$`, hint: "a block stands between braces: write { in place of the colon, and } after its last line"},
	{when: `^\s*if\s[^{\[]*:\s*(?:return|break|continue)\b`, hint: "a block stands between braces, even on one line: if … { … }"},
}

// expressions holds the habits of which a line can have several.
var expressions = []spelling{
	{when: `#`, hint: "a comment starts with // in Go, not with #"},
	{when: `"""|'''`, hint: "a comment starts with //, and text of several lines stands between backquotes: `…`"},
	{when: `(?:^|[^\pL\pN_])f["']`, hint: `Go has no f-strings; write, say: fmt.Sprintf("%v of %v", hits, trials), or fmt.Println(hits, "of", trials)`},
	{when: `'(__+|)'`, unless: `'''|\bf'`, hint: `text stands in double quotes, as in "$1"; single quotes hold one character`},
	{when: `[\pL\pN_)\]"']\s+and\s+[\pL\pN_("'!]`, unless: declares, hint: "write && in place of and"},
	{when: `[\pL\pN_)\]"']\s+or\s+[\pL\pN_("'!]`, unless: declares, hint: "write || in place of or"},
	{when: `(?:\b(?:if|elif|for|while|return|and|or)\s|[=&|(])\s*not\s+[\pL_(]`, hint: "write ! in place of not, as in !done or !(a < b)"},
	{when: `[\pL\pN_)\]]\s+is\s+[\pL\pN_]`, unless: declares, hint: "write == in place of is, and != in place of is not; Go's None is nil"},
	{
		when: `(` + operand + `)\s+not\s+in\s+(` + operand + `)`,
		hint: "Go has no not in; for a slice, write: !slices.Contains($2, $1); for a map: _, found := $2[$1], and then !found",
	},
	{
		when: `(` + operand + `)\s+in\s+(` + operand + `)`, unless: `\bfor\s|\bnot\s+in\b|\bin\s+range\b|` + declares,
		hint: "Go has no in; for a slice, write: slices.Contains($2, $1); for a map: _, found := $2[$1]",
	},
	{
		when: `(?:\)\s+in\s+\pL|[\pL\pN_)\]]\s+in\s+[(\[])`, unless: `\bfor\s|\bfunc\b|` + operand + `\s+in\s+\pL|` + declares,
		hint: "Go has no in; for a slice, write: slices.Contains(items, item); for a map: _, found := m[key]",
	},
	{when: `[=(,]\s*lambda\b[\pL\pN_, ]*:[^=]`, unless: `^\s*case\b|\{`, hint: "Go has no lambda; a function without a name is, say: func(x int) int { return 2 * x }"},
	{when: `=\s*\[0\]\s*\*\s*(\d+)\s*$`, hint: "for a slice of so many zeros, write, say: make([]int, $1)"},
	{when: value + `\[\]\s*(?:[,);}]|$)`, hint: "an empty slice names the type of its items, as in: []int{}"},
	{
		when: value + `\[(?:[^\[\]]|\[[^\[\]]*\])+\]\s*(?:[,):;}]|$)`, unless: `[\pL\pN_)\]]\s+for\s|\bin\[|\[\s*\.\.\.`,
		hint: "a slice names the type of its items, and has them in braces, as in: []int{1, 2, 3}",
	},
	{when: `(?:=|\breturn)\s*\{\s*(?:\}|[^{}]*:|$)`, hint: `a map names the types of its keys and values, as in: map[string]int{"a": 1}, or map[string]int{} if it is empty`},
	{
		when: `(?:=|\breturn\s)\s*\(` + simple + `,.*\)\s*$|^\s*\(` + simple + `,.*\)\s*:?=`, unless: `\bfunc\b|\)[.(]`,
		hint: "Go has no tuples; several values go without parentheses, as in a, b := 1, 2, and a pair to keep is a struct, as in Square{1, 2}",
	},
	{when: `(?:[(,]\s*\(|[\pL\pN_]\[\(?)[\pL\pN_.+\- ]+,[\pL\pN_.+\- ]+\)\s*[,)\]]`, unless: `\bfunc\b`, hint: "Go has no tuples; a pair is a struct, as in Square{1, 2}"},
	{when: `[\pL\pN_]\((?:[^(){}]*,\s*)?(\{[^{}:]*\})`, hint: "values in braces need their type in front, as in Square$1"},
	{when: `\[[^\[\]]*::-1\]`, hint: "a slice takes no step; slices.Reverse(items) reverses one in place"},
	{
		when: `[\pL\pN_]\((?:[^()]*,)?\s*(` + name + `)\s*=[^=]`, unless: `\b(?:func|def)\b`,
		hint: "arguments have no names in Go; leave out $1=, and give them in the order of the parameters",
	},
	{when: `\*\*=`, hint: "Go has no **; multiply, or use math.Pow(x, y) on float64 values"},
}

// floorDivision is a // that has swallowed the rest of a line, which was to close a bracket or open a block.
var floorDivision = spelling{
	when: `(` + operand + `)\s*//\s*(` + operand + `)[^(\[]*[)\]{]\s*$`,
	hint: "// starts a comment in Go; between whole numbers, $1 / $2 already drops the remainder",
}

// Syntax returns the hints for the last of some lines, at which the parser has stopped.
func Syntax(lines []string) (hints []string) {
	line := lines[len(lines)-1]
	if strings.Count(line, "`")%2 == 1 {
		return nil // part of it is inside a raw string
	}
	code, _ := mask(line)
	for _, s := range statements {
		if hints = s.appendHint(hints, line, code); hints != nil {
			break
		}
	}
	for _, s := range expressions {
		hints = s.appendHint(hints, line, code)
	}
	// The parser may read on for two lines before it misses what a comment has swallowed.
	for _, line := range lines[max(0, len(lines)-3):] {
		if code, comment := mask(line); hints == nil && !isProse(comment) && isOpen(code) {
			hints = floorDivision.appendHint(nil, line, code+comment)
		}
	}
	return hints
}

func (s spelling) appendHint(hints []string, line, masked string) []string {
	match := pattern(s.when).FindStringSubmatchIndex(masked)
	if match == nil || s.unless != "" && pattern(s.unless).MatchString(masked) {
		return hints
	}
	return append(hints, fill(s.hint, line, match))
}

// mask splits off a line's comment, and hides what its code has in quotes behind
// underscores. Every byte keeps its place, and the # of a comment stays with the code.
func mask(line string) (code, comment string) {
	skipped := pattern(`"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'|` + "`[^`]*`" + `|/\*.*?(?:\*/|$)|//.*|#.*`)
	character := pattern(`^'(?:[^\\]|\\.|\\[xuU0-7][0-9a-fA-F]+)'$`)
	code = skipped.ReplaceAllStringFunc(line, func(text string) string {
		switch {
		case text[0] == '#':
			return "#"
		case strings.HasPrefix(text, "//"):
			comment = text
			return ""
		case text[0] == '/':
			return strings.Repeat(" ", len(text))
		case len(text) == 1:
			return text
		case text[0] == '\'' && !character.MatchString(text):
			return "'" + strings.Repeat("_", len(text)-2) + "'"
		}
		return `"` + strings.Repeat("_", len(text)-2) + `"`
	})
	return code, comment
}

// isProse reports whether a comment has two words in a row, which an expression cannot.
func isProse(comment string) bool {
	return pattern(`[\pL\pN]\s+[\pL\pN]`).MatchString(comment)
}

// isOpen reports whether code lacks a closing bracket, or the brace after its if or for.
func isOpen(code string) bool {
	return strings.Count(code, "(")+strings.Count(code, "[") > strings.Count(code, ")")+strings.Count(code, "]") ||
		pattern(start+`(?:else\s+)?(?:if|for)\b[^{]*$`).MatchString(code)
}
