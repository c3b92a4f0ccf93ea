package habits

import (
	"fmt"
	"go/ast"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A translation gives the Go for some of Python's names, which have spaces between them.
// In a hint, $1 is the value whose method is called, and $2 the argument.
type translation struct{ names, hint string }

var constants = []translation{
	{"True", "Go writes true in lower case"},
	{"False", "Go writes false in lower case"},
	{"None", "Go's None is nil, which suits slices, maps and pointers; a number or a struct always has a value"},
	{"pass", "Go needs no pass; a block may be empty: { }"},
	{"float", "Go's float is called float64"},
	{"str", "Go's str is called string"},
}

var functions = []translation{
	{"str repr", "to make text of a value, write: fmt.Sprint($2)"},
	{"float", "to make a float of a number, write: float64($2)"},
	{"abs", "Go has no abs; for a whole number x, write max(x, -x), and for a float64 math.Abs(x)"},
	{"sum", "Go has no sum; add the items up in a loop: for _, x := range $2 { total += x }"},
	{"round", "to round a float64, write math.Round(x); to print two decimals, fmt.Printf(\"%.2f\\n\", x)"},
	{"pow", "for a power, write math.Pow(x, y), on float64 values"},
	{"sqrt", "for a square root, write math.Sqrt(x), on a float64"},
	{"sorted", "to sort a slice in place, write slices.Sort(items); for a sorted copy, slices.Sorted(slices.Values(items))"},
	{"reversed", "to go through a slice from its end, write: for _, x := range slices.Backward($2) { … }"},
	{"enumerate", "range gives both position and item: for i, x := range $2 { … }"},
	{"zip", "Go has no zip; go through the positions: for i := range a { … a[i], b[i] … }"},
	{"list deque", "Go's list is a slice, as in []int{}; slices.Clone(items) copies one"},
	{"dict defaultdict Counter", "Go's dict is a map, as in map[string]int{}; a key that is missing reads as zero"},
	{"set", "for a set, use a map, as in seen := map[int]bool{}, and add to it with seen[x] = true"},
}

const randomNumbers = "for random numbers, rand.IntN(6) gives 0 to 5, and rand.Float64() a float from 0 up to 1"

var modules = []translation{
	{"random", randomNumbers},
	{"np numpy", "Go has no NumPy; use slices, loops and package math"},
}

var sliceMethods = []translation{
	{"append push add", "append is a function, which returns the longer slice: $1 = append($1, $2)"},
	{"extend", "to add all the items of another slice, write: $1 = append($1, $2...)"},
	{"pop popleft", "a slice has no pop; the first item is $1[0], and $1 = $1[1:] drops it; the last is $1[len($1)-1], and $1 = $1[:len($1)-1] drops it"},
	{"sort", "to sort a slice in place, write: slices.Sort($1)"},
	{"reverse", "to reverse a slice in place, write: slices.Reverse($1)"},
	{"index", "to find an item, write: slices.Index($1, $2), which is -1 if it is missing"},
	{"contains", "to look for an item, write: slices.Contains($1, $2)"},
	{"copy", "to copy a slice, write: slices.Clone($1)"},
	length,
}

var mapMethods = []translation{
	{"get", "write $1[key], which is zero if the key is missing; value, found := $1[key] tells which"},
	{"keys values items", "to go through a map, write: for key, value := range $1 { … }"},
	{"add", "to add to a map that serves as a set, write: $1[$2] = true"},
	{"pop remove", "to remove a key, write: delete($1, key)"},
	{"copy", "to copy a map, write: maps.Clone($1)"},
	length,
}

var textMethods = []translation{
	{"upper", "write: strings.ToUpper($1)"},
	{"lower", "write: strings.ToLower($1)"},
	{"strip", "to remove the space around text, write: strings.TrimSpace($1)"},
	{"split", "to split at spaces, write strings.Fields($1), and at commas strings.Split($1, \",\")"},
	{"join", "write: strings.Join($2, $1)"},
	{"startswith", "write: strings.HasPrefix($1, $2)"},
	{"endswith", "write: strings.HasSuffix($1, $2)"},
	{"format", "to put values into text, write, say: fmt.Sprintf(\"%v of %v\", hits, trials)"},
	length,
}

var length = translation{"len length size Len Length Size", "len is a function: len($1)"}

// translate returns the hint for a name that fun, which may be called, ends in.
func (p *Program) translate(table []translation, name, receiver string, fun ast.Node) string {
	argument := "…"
	if call := p.callOf(fun); call != nil && len(call.Args) == 1 {
		argument = p.quote(call.Args[0])
	}
	for _, t := range table {
		if isOneOf(name, t.names) {
			return strings.NewReplacer("$1", receiver, "$2", argument).Replace(t.hint)
		}
	}
	return ""
}

// callOf returns the call of which fun is the function, or nil.
func (p *Program) callOf(fun ast.Node) *ast.CallExpr {
	if call, ok := p.parents[fun].(*ast.CallExpr); ok && call.Fun == fun {
		return call
	}
	return nil
}

func missingMethod(c complaint) string {
	var table []translation
	switch kind := c.groups[3]; {
	case strings.HasPrefix(kind, "["):
		table = sliceMethods
	case strings.HasPrefix(kind, "map["):
		table = mapMethods
	case kind == "string" || kind == "untyped string":
		table = textMethods
	}
	return c.translate(table, c.groups[2], quote(c.groups[1]), c.parents[c.node])
}

// lowerCase finds a member of a package that is spelt as Python has it.
func lowerCase(c complaint) string {
	if c.groups[1] == "math" && c.groups[2] == "inf" {
		return capitalHint("math", "Inf(1)")
	}
	if right := c.groups[3]; right != "" && strings.ToLower(c.groups[2]) == c.groups[2] {
		return capitalHint(c.groups[1], right)
	}
	return ""
}

func notExported(c complaint) string {
	if c.groups[2] == "math" && isOneOf(c.groups[1], "sqrt floor ceil exp log log2 log10 pow sin cos tan hypot trunc erf") {
		return capitalHint("math", capital(c.groups[1]))
	}
	return ""
}

func capitalHint(pkg, member string) string {
	return fmt.Sprintf("what a package offers starts with a capital letter: %s.%s", pkg, member)
}

func capital(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

func undefinedName(c complaint) string {
	id, ok := c.node.(*ast.Ident)
	if !ok {
		return ""
	}
	if c.callOf(id) != nil {
		return c.translate(functions, id.Name, "", id)
	}
	if hint := c.undeclaredVariable(id); hint != "" {
		return hint
	}
	switch parent := c.parents[id].(type) {
	case *ast.SelectorExpr:
		return c.translate(modules, id.Name, "", id)
	case *ast.Field:
		if f, ok := c.parents[c.parents[parent]].(*ast.FuncType); ok && f.Params == c.parents[parent] && parent.Names == nil && c.isUsedAsValue(id, f) {
			return "each parameter has its type after its name, as in: func f(a int, b float64)"
		}
	case *ast.ArrayType, *ast.MapType:
	case *ast.ValueSpec:
		if parent.Type != id && isOneOf(id.Name, "str float") {
			return ""
		}
	default:
		if isOneOf(id.Name, "str float") { // not as a type, so it is a variable
			return ""
		}
	}
	return c.translate(constants, id.Name, "", id)
}

// isUsedAsValue reports whether what Go takes for a parameter's type is in lower case, and named in the function's body.
func (p *Program) isUsedAsValue(id *ast.Ident, f *ast.FuncType) bool {
	for _, other := range all[*ast.Ident](p.parents[f]) {
		if other.Name == id.Name && other.Pos() > f.End() {
			return capital(id.Name) != id.Name
		}
	}
	return false
}

// undeclaredVariable explains a name that its function sets with = alone, or declares in a block that has ended.
func (p *Program) undeclaredVariable(id *ast.Ident) string {
	var same []*ast.Ident
	for _, other := range all[*ast.Ident](p.outermost(id)) {
		if selector, ok := p.parents[other].(*ast.SelectorExpr); other == id || other.Name == id.Name && (!ok || selector.Sel != other) {
			same = append(same, other)
		}
	}
	first := same[0]
	if loop, ok := p.parents[first].(*ast.RangeStmt); ok && loop.Tok == token.ASSIGN && loop.X != first {
		return "a loop makes its new variables with := in place of ="
	}
	assign, ok := p.parents[first].(*ast.AssignStmt)
	if !ok || first.Pos() > assign.TokPos || len(same) > 1 && same[1].Pos() < assign.End() {
		return ""
	}
	scope := p.parents[assign]
	switch outlives := same[len(same)-1].Pos() > scope.End(); {
	case outlives && (assign.Tok == token.ASSIGN || assign.Tok == token.DEFINE):
		return fmt.Sprintf("a variable ends with the block in which it is made; declare %s before that block, as in var %[1]s %s, and set it with =", id.Name, p.typeName(assign))
	case assign.Tok == token.ASSIGN:
		left := p.text(assign)[:assign.TokPos-assign.Pos()]
		return fmt.Sprintf("= changes a variable that exists; to make a new one, write: %s := …", quote(strings.TrimSpace(left)))
	}
	return ""
}

// typeName returns the basic type of an assignment's only value, or an ellipsis.
func (p *Program) typeName(assign *ast.AssignStmt) string {
	if t, ok := ofVariable(p.typeOf(assign.Rhs[0])).(*ast.Ident); ok && len(assign.Lhs) == 1 && isOneOf(t.Name, basicTypes) {
		return t.Name
	}
	return "…"
}

func unused(c complaint) string {
	id, ok := c.node.(*ast.Ident)
	if !ok {
		return ""
	}
	function := c.outermost(id)
	for _, comment := range c.trailingComments(function) {
		if comment.word == id.Name {
			return comment.divisionHint(c.Program)
		}
	}
	if loop, ok := c.parents[id].(*ast.RangeStmt); ok {
		if loop.Value == nil {
			return fmt.Sprintf("Go refuses a variable that is never used; a loop can do without: for range %s { … }", c.quote(loop.X))
		}
		return fmt.Sprintf("Go refuses a variable that is never used; write _ in place of %s", id.Name)
	}
	if assign, ok := c.parents[id].(*ast.AssignStmt); ok {
		if c.hidesVariable(id) {
			return fmt.Sprintf(":= makes a second %s, which ends with its block; to change the first, write = in place of :=", id.Name)
		}
		if hint := c.undeclaredVariable(id); hint != "" && c.isUndefinedIn(function, id.Name) {
			return hint
		}
		if len(assign.Lhs) > 1 {
			return fmt.Sprintf("Go refuses a variable that is never used; use %s, or write _ in its place", id.Name)
		}
	}
	return fmt.Sprintf("Go refuses a variable that is never used; use %s, as in fmt.Println(%[1]s), or remove it", id.Name)
}

// hidesVariable reports whether the function has declared the same name in a block around the declaration id.
func (p *Program) hidesVariable(id *ast.Ident) bool {
	for _, other := range all[*ast.Ident](p.outermost(id)) {
		if other.Name != id.Name || other.Obj == nil || other.Obj == id.Obj || other.Obj.Pos() != other.Pos() || other.Pos() > id.Pos() {
			continue
		}
		for _, use := range p.uses(other) {
			if use.Pos() > id.Pos() {
				return true
			}
		}
	}
	return false
}

func (p *Program) isUndefinedIn(function ast.Node, name string) bool {
	for _, id := range all[*ast.Ident](function) {
		if id.Name == name && p.declaration(id) == nil {
			return true
		}
	}
	return false
}

// A trailingComment is one word after // at the end of a statement that ends in a number.
type trailingComment struct {
	after ast.Expr
	word  string
}

func (p *Program) trailingComments(function ast.Node) (found []trailingComment) {
	oneWord := pattern(`^//\s*([\pL\pN_]+)\s*$`)
	for _, statement := range all[ast.Stmt](function) {
		var values []ast.Expr
		switch s := statement.(type) {
		case *ast.AssignStmt:
			values = s.Rhs
		case *ast.ReturnStmt:
			values = s.Results
		}
		if len(values) != 1 || !p.is(values[0], wholeTypes) {
			continue
		}
		file := p.fset.File(statement.End())
		rest, _, _ := strings.Cut(p.sources[file][file.Offset(statement.End()):], "\n")
		if m := oneWord.FindStringSubmatch(strings.TrimSpace(rest)); m != nil {
			if assign, ok := statement.(*ast.AssignStmt); !ok || p.text(assign.Lhs[0]) != m[1] {
				found = append(found, trailingComment{values[0], m[1]})
			}
		}
	}
	return found
}

func (c trailingComment) divisionHint(p *Program) string {
	return fmt.Sprintf("// starts a comment in Go; between whole numbers, %s / %s already drops the remainder", p.quote(c.after), c.word)
}
