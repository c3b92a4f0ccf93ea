package rubric

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
)

// maxCode is the most bytes of a student's code that one check takes.
const maxCode = 200_000

const library = "example.com/knightbook"

// importPath matches a path that the go command cannot take for a flag, a folder or a pattern.
var importPath = regexp.MustCompile(`^\w[\w-]*(\.[\w-]+)*(/\w[\w~-]*(\.[\w-]+)*)*$`)

// The sandbox protects the teacher's machine. The rules here protect the
// verdict, which is reached in the same program as the answer runs in: they
// keep the answer to Go's safe part, and away from what the checks rely on.

// refuse returns the first reason not to compile the student's code, or nil.
func (l *Lesson) refuse(v *view, imports map[string]string) *Fault {
	size := 0
	for _, d := range v.decls {
		if size += len(d.text); size > maxCode {
			return &Fault{Text: fmt.Sprintf("the answer is over the limit of %d kB of code", maxCode/1000), Limit: true}
		}
		if offset, why := l.forbidden(d, imports); why != "" {
			return &Fault{Cell: d.cell, Line: d.line + strings.Count(d.text[:offset], "\n"), Text: why, Limit: true}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		if path := imports[name]; strings.HasPrefix(name, ".~") && (!l.mayImport(path) || path == "reflect" || !cell.IsStandard(path) && v.assignsAny()) {
			return &Fault{Text: fmt.Sprintf("package %s cannot be used with a dot import in a marked answer", path), Limit: true}
		}
	}
	return nil
}

// assignsAny reports whether the student's code changes a name that it does not declare.
func (v *view) assignsAny() bool {
	return slices.ContainsFunc(v.decls, func(d *decl) bool {
		return slices.ContainsFunc(d.changed(), func(n name) bool { return v.unbound[n.text] != nil && n.selected == "" })
	})
}

// forbidden returns where in its text, and why, a declaration is refused.
func (l *Lesson) forbidden(d *decl, imports map[string]string) (offset int, why string) {
	for word := range d.words {
		if strings.Contains(word, reserved) {
			return 0, fmt.Sprintf("the letter %U cannot be used in a name", []rune(reserved)[0])
		}
	}
	for _, n := range d.names {
		switch path := imports[n.text]; {
		case path == "":
		case !l.mayImport(path):
			return n.end, fmt.Sprintf("package %s cannot be used in a marked answer", path)
		case path == "reflect" && n.selected != "DeepEqual":
			return n.end, "of package reflect, only DeepEqual can be used in a marked answer"
		}
	}
	for _, n := range d.changed() {
		if path := imports[n.text]; path != "" && !cell.IsStandard(path) {
			return n.end, fmt.Sprintf("a marked answer cannot change %s.%s, or take its address", n.text, n.selected)
		}
	}
	return 0, ""
}

// mayImport allows Go's own packages, the library, and what the student edition itself uses.
func (l *Lesson) mayImport(path string) bool {
	if !importPath.MatchString(path) || slices.Contains(strings.Split(path, "/"), "internal") {
		return false
	}
	if cell.IsStandard(path) {
		// The last four are patterns to the go command.
		return !slices.ContainsFunc([]string{"C", "cmd", "embed", "plugin", "runtime/cgo", "syscall", "unsafe", "vendor", "all", "std", "tool", "work"},
			func(tree string) bool { return cell.Within(path, tree) })
	}
	return cell.Within(path, library+"/knightlib") || path == CheckPackage || path == library+"/notebooks/verify" || l.givesPackage(path)
}

// givesPackage reports whether the student edition imports a package, or selects from its name.
func (l *Lesson) givesPackage(path string) bool {
	for _, imports := range l.given.imports {
		if slices.ContainsFunc(imports, func(d *decl) bool { return d.path == path }) {
			return true
		}
	}
	prefix := declarations.AssumedName(path) + "."
	for _, versions := range l.given.byKey {
		if slices.ContainsFunc(versions, func(d *decl) bool { return strings.Contains(d.text, prefix) }) {
			return cell.Resolve(l.tools.Catalog(), declarations.AssumedName(path), nil) == path
		}
	}
	return false
}
