package declarations

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/knightbook/internal/protocol/display"
)

// SharedMain matches the name that a cell's main has in a shared program.
var SharedMain = regexp.MustCompile(`\bmain_cell\d+\b`)

// A Package is one import of a program.
type Package struct {
	Name, Path string
	Decl       *Decl // nil if the import is automatic

	// Quiet says that a program which does not use the package cannot tell
	// whether it is linked in.
	Quiet bool
}

// A Program is the source of one executable, which runs any one of several
// consecutive cells exactly as a program of that cell alone would.
type Program struct {
	cells    []*Code
	decls    []*Decl
	packages map[string]Package // by identity
	loud     []string           // the packages that are not quiet, sorted
	free     map[string]bool    // every name that the cells so far use
	alone    bool               // the first cell shares with no other
}

// Program returns the program of the cell that m has last applied.
func (m *Memory) Program(code *Code, packages []Package) *Program {
	p := &Program{packages: map[string]Package{}, free: map[string]bool{}, loud: loud(packages)}
	decls := m.Decls()
	p.add(decls, packages)
	p.addCell(code)
	p.alone = slices.ContainsFunc(append(decls, code.Main), seesMain)
	return p
}

// Join adds the next cell to the program, unless that could change what the
// cell or an earlier one means. It reports whether it did.
func (p *Program) Join(c *Change, packages []Package) bool {
	if seesMain(c.Code.Main) || !p.Pass(c, packages) {
		return false
	}
	p.addCell(c.Code)
	return true
}

// Pass is Join for a cell that the program need not run: it takes only the declarations.
func (p *Program) Pass(c *Change, packages []Package) bool {
	if p.alone || c.effects || !slices.Equal(p.loud, loud(packages)) {
		return false
	}
	for old := range c.replaced {
		if old.Kind != Import {
			return false
		}
	}
	for _, pkg := range packages {
		// The name must mean the same package as before, or be new.
		if other, ok := p.packages[pkg.identity()]; ok && other.Path != pkg.Path || !ok && p.free[pkg.Name] {
			return false
		}
	}
	for _, d := range c.added {
		// A new method can make an older type satisfy an interface, and a new
		// name can capture a use that meant a builtin or a package, or nothing.
		if seesMain(d) || d.extends || slices.ContainsFunc(d.Names, func(name string) bool { return p.free[name] }) {
			return false
		}
	}
	p.add(c.added, packages)
	return true
}

// seesMain reports whether d could notice that main goes by another name.
func seesMain(d *Decl) bool {
	return d != nil && (d.free["main"] || slices.ContainsFunc(d.Selectors, func(s Selector) bool {
		switch s.Name {
		case "Caller", "Callers", "Stack", "PrintStack", "FuncForPC", "ReadBuildInfo", "Executable":
			return true
		}
		return false
	}))
}

func (p *Program) addCell(code *Code) {
	p.cells = append(p.cells, code)
	if code.Main != nil {
		maps.Copy(p.free, code.Main.free)
	}
}

func (p *Program) add(decls []*Decl, packages []Package) {
	for _, d := range decls {
		if d.Kind != Import {
			p.decls = append(p.decls, d)
		}
		maps.Copy(p.free, d.free)
	}
	for _, pkg := range packages {
		p.packages[pkg.identity()] = pkg
	}
}

func (pkg Package) identity() string {
	if pkg.Name == "_" || pkg.Name == "." {
		return pkg.Name + pkg.Path
	}
	return pkg.Name
}

func loud(packages []Package) (paths []string) {
	for _, pkg := range packages {
		if !pkg.Quiet || pkg.Name == "." {
			paths = append(paths, pkg.Name+" "+pkg.Path)
		}
	}
	slices.Sort(paths)
	return paths
}

// Cells returns the numbers of the cells that the program can run.
func (p *Program) Cells() []int {
	cells := make([]int, len(p.cells))
	for i, code := range p.cells {
		cells[i] = code.Cell
	}
	return cells
}

// Packages returns the program's imports, sorted by name.
func (p *Program) Packages() []Package {
	var packages []Package
	for _, id := range slices.Sorted(maps.Keys(p.packages)) {
		packages = append(packages, p.packages[id])
	}
	return packages
}

// Source returns the program as one Go file.
func (p *Program) Source() string {
	var b strings.Builder
	shared := len(p.cells) > 1
	b.WriteString("package main\n\n")
	if shared {
		b.WriteString("import knightbook_os \"os\"\n")
	}
	writeImports(&b, p.Packages())
	if shared {
		p.writeSwitch(&b)
	} else if p.cells[0].Main == nil {
		b.WriteString("\n//line main.go:1\nfunc main() {}\n")
	}
	writeDecls(&b, p.decls)
	for _, code := range p.cells {
		if code.Main == nil {
			continue
		}
		name := "main"
		if shared {
			name = fmt.Sprintf("main_cell%d", code.Cell)
		}
		b.WriteString("\n" + code.Main.head + name + code.Main.tail + "\n")
	}
	return b.String()
}

// writeSwitch writes the main of a shared program. It calls through a map so
// that the compiler does not inline every cell into one huge function.
func (p *Program) writeSwitch(b *strings.Builder) {
	fmt.Fprintf(b, "\n//line main.go:1\nvar knightbook_cell = knightbook_os.Getenv(%q)\n\n", display.CellVariable)
	b.WriteString("var knightbook_mains = map[string]func(){\n")
	for _, code := range p.cells {
		if code.Main != nil {
			fmt.Fprintf(b, "\t\"%d\": main_cell%[1]d,\n", code.Cell)
		}
	}
	b.WriteString("}\n\nfunc main() {\n\tif run, ok := knightbook_mains[knightbook_cell]; ok {\n\t\trun()\n\t}\n}\n")
}

// Source returns the remembered declarations as a Go file without a main.
func (m *Memory) Source(packages []Package) string {
	var b strings.Builder
	b.WriteString("package main\n\n")
	writeImports(&b, packages)
	writeDecls(&b, m.Decls())
	return directives.ReplaceAllString(b.String(), "")
}

var directives = regexp.MustCompile(`(?m)^//line ` + Place.String() + `\n|/\*line ` + Place.String() + `\*/`)

func writeImports(b *strings.Builder, packages []Package) {
	for _, pkg := range packages {
		if pkg.Decl == nil {
			fmt.Fprintf(b, "import %s %q\n", pkg.Name, pkg.Path)
		}
	}
	for _, pkg := range packages {
		if pkg.Decl != nil {
			b.WriteString("\n" + pkg.Decl.head + "\n")
		}
	}
}

// writeDecls writes all but the imports. As in GoNB, variables and functions
// stand in the order of their names, which decides the order in which
// initialisers, init functions and tests run.
func writeDecls(b *strings.Builder, decls []*Decl) {
	name := func(d *Decl) string {
		if d.Kind != Var && d.Kind != Func {
			return ""
		}
		name, _, _ := strings.Cut(d.Keys[0], "~") // blank names keep their order
		return name
	}
	byName := func(a, b *Decl) int { return strings.Compare(name(a), name(b)) }
	for _, d := range slices.SortedStableFunc(slices.Values(decls), byName) {
		if d.tail != "" {
			b.WriteString("\n" + d.head + "init" + d.tail + "\n")
		} else if d.Kind != Import {
			b.WriteString("\n" + d.head + "\n")
		}
	}
}
