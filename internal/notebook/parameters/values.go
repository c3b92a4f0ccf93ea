package parameters

import (
	"encoding/csv"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/knightbook/internal/notebook"
)

// Of returns the values in a notebook's parameters cells, as [Set] reads
// them. It passes over one that is not written out, such as a call or another name.
func Of(nb *notebook.Notebook) (values []Setting) {
	for _, c := range nb.Cells {
		if c.Type != notebook.Code || !c.HasTag(Tag) {
			continue
		}
		decls, err := parseDeclarations(c.Source)
		if err != nil {
			continue
		}
		ast.Inspect(decls.file, func(n ast.Node) bool {
			spec, isSpec := n.(*ast.ValueSpec)
			for i := 0; isSpec && len(spec.Values) == len(spec.Names) && i < len(spec.Names); i++ {
				if text, ok := decls.value(c.Source, spec.Values[i]); ok {
					values = append(values, Setting{spec.Names[i].Name, text})
				}
			}
			_, isFunction := n.(*ast.FuncDecl)
			return !isSpec && !isFunction
		})
	}
	return values
}

// maxValue is the most bytes of an expression that is read.
const maxValue = 10_000

// value evaluates an expression with no other names in scope. Otherwise a few lines of a hand-in
// could build a constant of any size.
func (d declarations) value(source string, x ast.Expr) (text string, ok bool) {
	start, end := d.span(x)
	if end-start > maxValue {
		return "", false
	}
	if list, isList := x.(*ast.CompositeLit); isList {
		items := make([]string, len(list.Elts))
		for i, element := range list.Elts {
			if _, isNested := element.(*ast.CompositeLit); isNested {
				return "", false
			}
			if items[i], ok = d.value(source, element); !ok {
				return "", false
			}
		}
		var row strings.Builder
		_ = csv.NewWriter(&row).WriteAll([][]string{items}) // writing to a strings.Builder cannot fail
		return "[" + strings.TrimSuffix(row.String(), "\n") + "]", true
	}
	alone, err := parseDeclarations("const _ = " + source[start:end])
	if err != nil {
		return "", false
	}
	result := alone.check().Types[alone.file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0]]
	if call, isCall := x.(*ast.CallExpr); result.Value == nil && isCall && len(call.Args) == 1 && d.declaresType(call.Fun) {
		if _, isList := call.Args[0].(*ast.CompositeLit); !isList {
			return d.value(source, call.Args[0])
		}
	}
	return settingText(result)
}

func (d declarations) declaresType(name ast.Expr) bool {
	for n := range ast.Preorder(d.file) {
		if spec, ok := n.(*ast.TypeSpec); ok && spec.Name.Name == types.ExprString(name) {
			return true
		}
	}
	return false
}

func settingText(v types.TypeAndValue) (text string, ok bool) {
	if v.Value == nil {
		return "", false
	}
	whole, _ := strconv.ParseInt(v.Value.ExactString(), 10, 64)
	switch {
	case v.Value.Kind() == constant.String:
		return constant.StringVal(v.Value), true
	case typeName(v.Type) == "time.Duration":
		return time.Duration(whole).String(), true
	case typeName(v.Type) == "rune":
		return string(rune(whole)), true
	case v.Value.Kind() == constant.Float:
		f, _ := constant.Float64Val(v.Value)
		return strconv.FormatFloat(f, 'f', -1, 64), true
	}
	return v.Value.ExactString(), true
}

// Record notes the values in the notebook's metadata, where they stay if a student changes the cell.
func Record(nb *notebook.Notebook) {
	values := map[string]any{}
	for _, s := range Of(nb) {
		values[s.Name] = s.Value
	}
	if len(values) == 0 {
		return
	}
	ours := map[string]any{}
	if before, ok := nb.Metadata["knightbook"].(map[string]any); ok {
		maps.Copy(ours, before)
	}
	if nb.Metadata == nil {
		nb.Metadata = map[string]any{}
	}
	ours[Tag], nb.Metadata["knightbook"] = values, ours
}

// Published returns what [Record] noted, or without a note the values in the cells.
func Published(nb *notebook.Notebook) (values []Setting) {
	ours, _ := nb.Metadata["knightbook"].(map[string]any)
	noted, ok := ours[Tag].(map[string]any)
	if !ok {
		return Of(nb)
	}
	for _, name := range slices.Sorted(maps.Keys(noted)) {
		if text, ok := noted[name].(string); ok {
			values = append(values, Setting{name, text})
		}
	}
	return values
}
