package withhold

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/notebook"
)

var (
	// openers read only the file, folder or pattern that their first argument names.
	openers = strings.Fields(`os.Open os.OpenFile os.ReadFile os.ReadDir os.Stat os.Lstat
		ioutil.ReadFile ioutil.ReadDir filepath.Glob filepath.Walk filepath.WalkDir dataset.ReadCSV`)
	// gateways lead to the files of a folder, which other calls then name.
	gateways = strings.Fields("os.DirFS os.OpenRoot os.OpenInRoot os.Chdir")
	// makers give a program a file of its own to read.
	makers = strings.Fields("os.Create os.CreateTemp os.MkdirTemp os.WriteFile ioutil.TempDir ioutil.TempFile ioutil.WriteFile")
	// filePackages read files only through their openers and gateways.
	filePackages = strings.Fields("os io/fs io/ioutil path/filepath " + module + "/knightlib/dataset")
)

// A Reader is a code cell that may read a file which it has not written itself.
type Reader struct {
	Cell    int      // from 1
	Call    string   // a function with which it reads, such as "os.Open"; "" if only a package may do so
	Names   []string // the files, folders and patterns that its code spells out as it reads them
	AnyFile bool     // it may read others too
	Texts   []string // if so, the texts in the code that it uses, which may lead to them
	Makes   bool     // it makes files, which may be those others
}

// Readers returns the cells of a notebook that may read a file. As with [Writers], any
// package that is not known to be harmless may.
func Readers(nb *notebook.Notebook) (found []Reader) {
	for _, p := range programsOf(nb, Local{}, false) {
		if nb.Cells[p.Number-1].Type != notebook.Code {
			continue
		}
		if r := p.reads(); r.AnyFile || len(r.Names) > 0 {
			found = append(found, r)
		}
	}
	return found
}

func (p program) reads() Reader {
	r, made := Reader{Cell: p.Number}, map[string]bool{}
	for _, s := range p.symbols() {
		switch call := path.Base(s.path) + "." + s.name; {
		case !s.mayRead():
		case s.name == "" || !slices.Contains(filePackages, s.path):
			r.AnyFile = true
		case slices.Contains(makers, call):
			r.Makes, made[s.argument] = true, true
		case slices.Contains(openers, call) && s.argument != "":
			r.Call, r.Names = cmp.Or(r.Call, call), append(r.Names, s.argument)
		case slices.Contains(openers, call), slices.Contains(gateways, call):
			r.Call, r.AnyFile = cmp.Or(r.Call, call), true
		}
	}
	if r.AnyFile {
		r.Texts = pathTexts(p.reaches)
	}
	isMade := func(name string) bool { return made[name] }
	r.Names, r.Texts = slices.DeleteFunc(r.Names, isMade), slices.DeleteFunc(r.Texts, isMade)
	return r
}

// pathTexts returns the string literals of declarations, and the paths that calls of Join make of them.
func pathTexts(decls []*declarations.Decl) (texts []string) {
	for _, d := range decls {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+d.Text(), parser.SkipObjectResolution)
		if err != nil || d.Kind == declarations.Import {
			continue
		}
		for n := range ast.Preorder(file) {
			if text, ok := stringValue(n); ok {
				texts = append(texts, text)
			} else if call, ok := n.(*ast.CallExpr); ok && strings.HasSuffix(types.ExprString(call.Fun), "path.Join") {
				texts = append(texts, joinedPattern(call.Args))
			}
		}
	}
	return texts
}

// joinedPattern joins the parts of a path, with * for each that is computed.
func joinedPattern(parts []ast.Expr) (pattern string) {
	for _, part := range parts {
		text, _ := stringValue(part)
		pattern = path.Join(pattern, cmp.Or(text, "*"))
	}
	return pattern
}

func stringValue(n ast.Node) (string, bool) {
	literal, ok := n.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}
