package habits

import (
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A complaint is one of the compiler's errors, with the code that it points at.
type complaint struct {
	*Program
	node   ast.Node
	words  string
	groups []string // of the row's pattern
}

// A refusal is a habit that the compiler complains of. It has a fixed hint, or
// a function that looks at the code first, and returns "" if it is something else.
type refusal struct {
	when string // matches the compiler's words
	hint string
	look func(complaint) string
}

const (
	noMember = `^(.+)\.(` + name + `) undefined \(type (.+?) has no field or method`
	whole    = `(?:int|int64)`
)

// refusals is tried from the top, until a row has a hint.
var refusals = []refusal{
	{when: `\bint\b`, look: positionForItem},
	{when: `^cannot use (` + name + `) \(variable of |^invalid argument: (` + name + `) \(variable of .*\) cannot be ordered`, look: keyOrValue},
	{when: `^undefined: (` + name + `)$`, look: callsItself},
	{when: `^undefined: (` + name + `)$`, look: undefinedName},
	{when: `^undefined: (` + name + `)\.(` + name + `)(?: \(but have (\S+)\))?$`, look: lowerCase},
	{when: `^name (` + name + `) not exported by package (` + name + `)$`, look: notExported},
	{when: `^undefined: rand\.(?:random|randint|randrange|choice|uniform)$`, hint: randomNumbers},
	{when: `^(.+)\.[xy] undefined \(type (?:knightlib\.)?Square has no field or method [xy]\)`, hint: "a square's fields have capital letters: $1.X and $1.Y"},
	{when: `^cannot index (.+) \(.* of struct type (?:knightlib\.)?Square\)`, hint: "a square is a struct, not a tuple; its parts are $1.X and $1.Y"},
	{when: `^too many arguments in conversion to `, look: constructor},
	{when: `^assignment mismatch: \d+ variables but 1 value`, look: unpacking},
	{when: noMember, look: missingMethod},
	{when: `cannot indirect `, look: power},
	{when: `^declared and not used: (` + name + `)$`, look: unused},
	{when: `^no new variables on left side of :=`, look: declaredTwice},
	{when: `^\[0\]\*(.+) \(type\) is not an expression`, hint: "for a slice of so many zeros, write, say: make([]int, $1)"},
	{when: `^label (?:try|except) defined and not used`, hint: noExceptions},
	{when: `^label \S+ defined and not used`, look: annotation},
	{when: `^missing return$`, hint: "every way through a function with a result must end in a return; add one before its last }"},
	{when: `^too many return values\s+have \(.*\)\s+want \(\)`, hint: "a function that returns something names the type after its parameters, as in: func f(n int) int { … }"},
	{when: `^too many return values\s+have \(.*,.*\)\s+want \([^,]+\)`, hint: "a function with several results names the type of each, as in: func f(n int) (int, bool) { … }"},
	{when: `index -(\d+) .*must not be negative`, look: fromTheEnd},
	{when: `^append\(([^,()]+),.* is not used$`, hint: "append returns the longer slice, so keep it: $1 = append($1, …)"},
	{when: `mismatched types (?:` + whole + ` and float64|float64 and ` + whole + `)\)`, look: mixedNumbers},
	{when: `^cannot use (.+) \((?:variable|value) of type ` + whole + `\) as float64 value`, hint: "Go never turns a whole number into a float by itself; convert it with float64(…), before any division"},
	{when: `^cannot use (.+) \((?:variable|value) of type float64\) as int value`, hint: "Go never turns a float into a whole number by itself; int($1) drops the fraction"},
	{when: `^([\d.]+) \(untyped float constant[^()]*\) truncated to int`, hint: "$1 meets a whole number here; convert that with float64(…), or start its variable as a float, as in: x := 0.0"},
	{when: `^invalid argument: index (.+) \(.* of type float64\) must be integer`, hint: "an index is a whole number; int($1) drops the fraction"},
	{when: `operator % not defined on .*float`, hint: "% is for whole numbers; for floats there is math.Mod(x, y)"},
	{when: `operator \^ not defined on .*float`, hint: "^ is not a power in Go; multiply, or use math.Pow(x, y)"},
	{when: `operator \+ not defined on (\S+) \(.* of struct type (?:knightlib\.)?Square\)`, hint: "+ does not add squares; the library's have a method for it, as in: s = s.Add(move)"},
	{when: `(\|\||&&) (\d+) \(mismatched types untyped bool and untyped int\)`, hint: "each side of $1 is a whole comparison, as in: x == 1 $1 x == $2"},
	{when: `operator \+ not defined on .* of type \[\]`, hint: "to join two slices, write: slices.Concat(a, b); to add one item: a = append(a, item)"},
	{when: `(\S+) [=!]= (\S+) \(slice can only be compared to nil\)`, hint: "to compare the items of two slices, write: slices.Equal($1, $2)"},
	{when: `mismatched types (?:untyped )?(?:bool and |string and (?:untyped )?(?:int|float)|(?:int|float|float64) and (?:untyped )?string)`, look: mixedKinds},
	{when: `^cannot use '(.)' \(untyped rune constant \d+\) as string`, hint: `text stands in double quotes, as in "$1"; single quotes give a character's number`},
	{when: `^cannot convert (.+) \((?:.* of type string|untyped string constant)\) to type int$`, hint: "to read a number from text, write: n, err := strconv.Atoi($1)"},
	{when: `^non-boolean condition in (?:if|for) statement`, look: truthOfValue},
	{when: `operator ! not defined on `, look: truthOfValue},
	{when: `^invalid argument: (.+) \(.* of type \[\].*\) cannot be ordered`, look: extremeOfSlice},
	{when: `^illegal types for operand: print`, hint: "print shows only numbers and text; fmt.Println(…) shows any value"},
}

// Compile returns the hint for what the compiler said of a place in a cell, or "".
func (p *Program) Compile(cell, line, column int, text string) string {
	node := p.at(cell, line, column)
	if p.parents[node] == nil {
		return ""
	}
	for _, r := range refusals {
		when := pattern(r.when)
		match := when.FindStringSubmatchIndex(text)
		if match == nil {
			continue
		}
		if r.look == nil {
			return fill(r.hint, text, match)
		}
		if hint := r.look(complaint{p, node, text, when.FindStringSubmatch(text)}); hint != "" {
			return hint
		}
	}
	return ""
}

// operation returns the innermost binary operation around the complaint's place that the complaint quotes, or nil.
func (c complaint) operation() *ast.BinaryExpr {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for n := c.node; n != nil; n = c.parents[n] {
		if x, ok := n.(*ast.BinaryExpr); ok && strings.Contains(squeeze(c.words), ":"+squeeze(c.text(x))+"(mismatched") {
			return x
		}
	}
	return nil
}

// positionForItem finds a loop's only variable where the compiler wanted something other than an int.
func positionForItem(c complaint) string {
	for loop := enclosing[*ast.RangeStmt](c.Program, c.node); loop != nil; loop = enclosing[*ast.RangeStmt](c.Program, c.parents[loop]) {
		key := c.unusedPosition(loop)
		if key == nil {
			continue
		}
		blamed := regexp.MustCompile(fmt.Sprintf(`^cannot use %[1]s \(variable of type int\) as (\S+) value|^%[1]s\.\S+ undefined \(type int |`+
			`^(?:invalid operation: )?cannot (?:index|range over) %[1]s \(|^invalid argument: %[1]s \(variable of type int\) for built-in len|`+
			`: %[1]s \S+ \S+ \(mismatched types int and (.+)\)|: \S+ \S+ %[1]s \(mismatched types (.+) and int\)`, key.Name)).FindStringSubmatch(c.words)
		if blamed == nil {
			continue
		}
		wanted := strings.TrimPrefix(blamed[1]+blamed[2]+blamed[3], "untyped ")
		over := c.typeOf(loop.X)
		slice, isSlice := over.(*ast.ArrayType)
		switch {
		case isOneOf(wanted, basicTypes):
			if isSlice && isNamed(slice.Elt, wanted) {
				return c.itemsHint(loop)
			}
		case isSlice && !isNamed(slice.Elt, basicTypes), over == nil:
			return c.itemsHint(loop)
		}
	}
	return ""
}

// keyOrValue finds a loop over a map that names only the key or only the value, where that one does not fit.
func keyOrValue(c complaint) string {
	name := c.groups[1] + c.groups[2]
	for loop := enclosing[*ast.RangeStmt](c.Program, c.node); loop != nil; loop = enclosing[*ast.RangeStmt](c.Program, c.parents[loop]) {
		over, isMap := c.typeOf(loop.X).(*ast.MapType)
		if !isMap || loop.Key == nil {
			continue
		}
		other := over.Value
		if c.text(loop.Key) == "_" && loop.Value != nil && c.text(loop.Value) == name {
			other = over.Key
		} else if loop.Value != nil || c.text(loop.Key) != name {
			continue
		}
		fits := c.groups[2] != "" && isNamed(other, basicTypes) || pattern(` as (?:\w+\.)?`+regexp.QuoteMeta(c.text(other))+` value`).MatchString(c.words)
		if fits {
			return fmt.Sprintf("over a map, range gives the key first and then its value: for key, value := range %s { … }; write _ for one that you do not need", c.quote(loop.X))
		}
	}
	return ""
}

// callsItself finds f := func() { f() }.
func callsItself(c complaint) string {
	for f := enclosing[*ast.FuncLit](c.Program, c.node); f != nil; f = enclosing[*ast.FuncLit](c.Program, c.parents[f]) {
		if assign, ok := c.parents[f].(*ast.AssignStmt); ok && assign.Tok == token.DEFINE && c.text(assign.Lhs[0]) == c.groups[1] {
			return fmt.Sprintf("a function that calls itself needs its name first: write var %s %s on a line above, and then = in place of :=", c.groups[1], c.quote(f.Type))
		}
	}
	return ""
}

// unusedPosition returns the only variable of a loop, unless the loop's body has it in an index of what it ranges over.
func (p *Program) unusedPosition(loop *ast.RangeStmt) *ast.Ident {
	key, ok := loop.Key.(*ast.Ident)
	if !ok || loop.Value != nil || loop.Tok != token.DEFINE {
		return nil
	}
	for _, use := range p.uses(key) {
		if x := enclosing[*ast.IndexExpr](p, use); x != nil && p.text(x.X) == p.text(loop.X) {
			return nil
		}
	}
	return key
}

func (p *Program) itemsHint(loop *ast.RangeStmt) string {
	return fmt.Sprintf("with one name, range over a slice gives the positions 0, 1, 2, …; for the items, write: for _, %s := range %s { … }", p.text(loop.Key), p.quote(loop.X))
}

// power finds x**y, which Go reads as x times what y points to.
func power(c complaint) string {
	star := enclosing[*ast.StarExpr](c.Program, c.node)
	product, ok := c.parents[star].(*ast.BinaryExpr)
	if !ok || product.Op != token.MUL || product.OpPos+1 != star.Star {
		return ""
	}
	return "Go has no **; " + c.powerInGo(product.X, star.X)
}

// powerInGo says how to raise the last operand of base to the first of exponent.
func (p *Program) powerInGo(base, exponent ast.Expr) string {
	for x, ok := base.(*ast.BinaryExpr); ok; x, ok = base.(*ast.BinaryExpr) {
		base = x.Y
	}
	for x, ok := exponent.(*ast.BinaryExpr); ok; x, ok = exponent.(*ast.BinaryExpr) {
		exponent = x.X
	}
	if x, ok := base.(*ast.UnaryExpr); ok {
		base = x.X
	}
	if p.text(exponent) == "2" && all[*ast.CallExpr](base) == nil {
		return fmt.Sprintf("for a square, write: %s*%[1]s", p.quote(base))
	}
	return fmt.Sprintf("for a power, write: math.Pow(%s, %s), which gives a float64", p.asFloat(base), p.asFloat(exponent))
}

// asFloat returns an expression as a float64.
func (p *Program) asFloat(x ast.Expr) string {
	if p.is(x, "float64 "+wholeConstant+" "+floatConstant) {
		return p.quote(x)
	}
	return "float64(" + p.quote(ast.Unparen(x)) + ")"
}

// constructor finds a struct that is made as if by a call.
func constructor(c complaint) string {
	call, ok := c.parents[c.node].(*ast.CallExpr)
	if !ok || len(call.Args) < 2 {
		return ""
	}
	if _, isStruct := (&typer{Program: c.Program}).underlying(call.Fun).(*ast.StructType); !isStruct && !isOneOf(c.text(call.Fun), "Square knightlib.Square") {
		return ""
	}
	return fmt.Sprintf("a struct's values stand in braces: %s{%s}", c.quote(call.Fun), c.arguments(call))
}

// unpacking finds a, b := pair.
func unpacking(c complaint) string {
	assign := enclosing[*ast.AssignStmt](c.Program, c.node)
	if assign == nil || len(assign.Rhs) != 1 {
		return ""
	}
	if _, isName := assign.Rhs[0].(*ast.Ident); !isName || c.is(assign.Rhs[0], basicTypes) {
		return ""
	}
	return "Go unpacks no struct or slice; name each part, as in x, y := s.X, s.Y, or a, b := items[0], items[1]"
}

// annotation finds n: int = 3, which Go reads as a label and an assignment.
func annotation(c complaint) string {
	m := pattern(`^(` + name + `): *(?:int|float|float64|str|string|bool) *= *(.+)$`).FindStringSubmatch(c.text(c.parents[c.node]))
	if m == nil {
		return ""
	}
	return fmt.Sprintf("a new variable takes its type from its value: %s := %s", m[1], quote(m[2]))
}

func declaredTwice(c complaint) string {
	assign := enclosing[*ast.AssignStmt](c.Program, c.node)
	if assign == nil || len(assign.Lhs) != 1 || c.text(assign.Lhs[0]) == "_" {
		return ":= needs a new name on its left; without one, write ="
	}
	return fmt.Sprintf("%s exists already, and := makes a new variable; to change it, write: %[1]s = …", c.quote(assign.Lhs[0]))
}

func fromTheEnd(c complaint) string {
	for n := c.node; n != nil; n = c.parents[n] {
		switch x := n.(type) {
		case *ast.IndexExpr:
			if c.text(x.Index) == "-"+c.groups[1] {
				return fmt.Sprintf("Go has no negative indexes; to count from the end, write: %s[len(%[1]s)-%s]", c.quote(x.X), c.groups[1])
			}
			return ""
		case *ast.SliceExpr:
			return fmt.Sprintf("Go has no negative indexes; to count from the end, write len(%s)-%s in place of -%[2]s", c.quote(x.X), c.groups[1])
		}
	}
	return ""
}

func mixedNumbers(c complaint) string {
	const rule = "Go never mixes whole numbers and floats; "
	x := c.operation()
	if x == nil {
		return rule + "convert the whole number with float64(…), or start its variable as a float, as in: x := 0.0"
	}
	whole := x.X
	if strings.Contains(c.words, "types float64 and") {
		whole = x.Y
	}
	if slices.ContainsFunc(all[*ast.BinaryExpr](whole), func(x *ast.BinaryExpr) bool { return x.Op == token.QUO }) {
		return rule + "convert each whole number with float64(…), before any division"
	}
	return rule + "write float64(" + c.quote(ast.Unparen(whole)) + ")"
}

// mixedKinds finds a < b < c, and arithmetic on text or on true and false.
func mixedKinds(c complaint) string {
	x := c.operation()
	if x == nil {
		return ""
	}
	isOrder := func(op token.Token) bool { return isOneOf(op.String(), "< <= > >=") }
	left, chained := x.X.(*ast.BinaryExpr)
	switch {
	case chained && isOrder(left.Op) && isOrder(x.Op):
		return fmt.Sprintf("comparisons do not chain in Go; write: %s && %s %s %s", c.quote(left), c.quote(left.Y), x.Op, c.quote(x.Y))
	case !strings.Contains(c.words, "string"):
		return ""
	case x.Op == token.ADD:
		return "+ joins text only to text; fmt.Sprint(n) makes text of a number"
	case x.Op == token.MUL && c.is(x.X, "string"):
		return fmt.Sprintf("to repeat text, write: strings.Repeat(%s, %s)", c.quote(x.X), c.quote(x.Y))
	case x.Op == token.REM && c.is(x.X, "string"):
		return fmt.Sprintf("to put a value into text, write: fmt.Sprintf(%s, %s)", c.quote(x.X), c.quote(x.Y))
	}
	return ""
}

// truthOfValue finds a slice, a map, a text or a number that is taken for a condition.
func truthOfValue(c complaint) string {
	var x ast.Expr
	for n := c.node; n != nil; n = c.parents[n] {
		e, ok := n.(ast.Expr)
		if !ok {
			break
		}
		if not, ok := e.(*ast.UnaryExpr); ok && not.Op == token.NOT {
			return c.conditionHint(not.X, "== 0", "== 0")
		}
		x = e
	}
	if x == nil {
		return ""
	}
	return c.conditionHint(x, "> 0", "!= 0")
}

func (p *Program) conditionHint(x ast.Expr, ofLength, ofNumber string) string {
	const rule = "only true and false are conditions in Go; write: "
	switch p.typeOf(x).(type) {
	case *ast.ArrayType, *ast.MapType:
	default:
		if p.is(x, wholeTypes+" "+floatTypes) {
			return rule + p.quote(x) + " " + ofNumber
		}
		if !p.is(x, "string") {
			return ""
		}
	}
	return rule + "len(" + p.quote(x) + ") " + ofLength
}

func extremeOfSlice(c complaint) string {
	call, ok := c.parents[c.node].(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || !c.isBuiltin(call.Fun, "min max") {
		return ""
	}
	return fmt.Sprintf("%s compares its arguments; for the items of a slice, write: slices.%s(%s)", c.text(call.Fun), capital(c.text(call.Fun)), c.quote(call.Args[0]))
}
