package live

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/knightbook/internal/cache"
	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/cell/declarations"
	"example.com/knightbook/internal/cell/wasm"
	"example.com/knightbook/internal/live/cellwasm"
	"example.com/knightbook/internal/live/gowasm"
	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/toolchain"
)

// buildInputs gives each cell that shows an input a program, or a warning.
func (p *Page) buildInputs(ctx context.Context) (err error) {
	native, err := newSession(ctx, p)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, native.Close()) }()

	wanted := p.runnable(native.Catalog())
	// A cell that does not build may have shared a program, so the others are planned again.
	for len(wanted) > 0 {
		s := cell.NewSession(native.Catalog())
		var cells []*cell.Cell
		for _, text := range remembered(p.cells) {
			cells = append(cells, s.Add(text.Number, text.Source))
		}
		for _, program := range s.Share(cells, func(c *cell.Cell) bool { return wanted[c.Serial] != nil }) {
			packed, err := compile(ctx, native, program)
			if failure, ok := errors.AsType[*toolchain.Error](err); ok {
				c := cells[cell.Blame(program, failure.Text)-1]
				p.warn(c, 0, "it does not build for one: "+s.CompileError(c, failure.Text).Value)
				delete(wanted, c.Serial)
				break
			} else if err != nil {
				return err
			}
			for _, serial := range program.Cells() {
				wanted[serial].Program = len(p.programs)
				p.cells[serial-1].Built = wanted[serial]
				delete(wanted, serial)
			}
			p.programs = append(p.programs, packed)
		}
	}
	return nil
}

// runnable returns, by serial number, the cells that show an input and do
// nothing that is known to need a machine. It notes what they may show.
func (p *Page) runnable(catalog cell.Catalog) map[int]*built {
	wanted := map[int]*built{}
	s := cellwasm.NewSession(catalog)
	for _, text := range remembered(p.cells) {
		c := s.Pass(text)
		saved := p.Notebook.Cells[c.Number-1]
		if !ShowsInput(saved) {
			continue
		}
		if c.Code == nil {
			p.warn(c, 0, "it is skipped, or has no Go code that compiles")
			continue
		}
		used := selectors(append(s.Needs(c), c.Code.Main))
		line, reason := cellwasm.Refusal(c)
		if i := slices.IndexFunc(used, func(name string) bool { return machineUse(name) != "" }); i >= 0 && reason == "" {
			reason = "it " + machineUse(used[i]) + " (" + used[i] + ")"
		}
		if reason = cmp.Or(reason, p.Lacks[c.Number]); reason != "" {
			p.warn(c, line, reason)
			continue
		}
		wanted[c.Serial] = &built{Start: s.Start(c)}
		p.figures = p.figures || slices.Contains(used, "show.Figure")
		p.prose = p.prose || slices.Contains(used, "show.Markdown")
		for _, o := range saved.Outputs {
			_, markdown := o.Data[display.MarkdownMIME]
			markup, _ := o.Data.Text(display.HTMLMIME)
			p.prose = p.prose || markdown || strings.Contains(markup, "mathjax_process")
		}
	}
	return wanted
}

func (p *Page) warn(c *cell.Cell, line int, reason string) {
	p.Warnings = append(p.Warnings, cell.Place{Cell: c.Number, Line: line,
		Text: "the cell has inputs, but keeps its saved output, as it cannot run in a browser: " + reason})
}

// selectors returns each "name.Name" in declarations, of which some may be nil.
func selectors(decls []*declarations.Decl) (found []string) {
	for _, d := range decls {
		if d == nil {
			continue
		}
		for _, s := range d.Selectors {
			found = append(found, s.Base+"."+s.Name)
		}
	}
	return found
}

// machineUse says what a function needs that a page does not have, or returns "".
func machineUse(name string) string {
	switch name {
	case "exec.Command", "exec.CommandContext", "os.StartProcess":
		return "starts another program"
	case "http.Get", "http.Post", "http.Head", "http.PostForm", "http.NewRequest", "http.NewRequestWithContext", "net.Dial", "net.Listen":
		return "uses the network"
	}
	return ""
}

// compile returns a program, built for the browser and packed.
func compile(ctx context.Context, native *run.Session, program *declarations.Program) (string, error) {
	dir, err := os.MkdirTemp("", "knightbook-wasm-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	tools := browserToolchain(native)
	order := toolchain.Program{Source: program.Source(), Output: filepath.Join(dir, "cell.wasm"), Aside: true}
	build := func() ([]byte, error) {
		if err := tools.Build(ctx, order); err != nil {
			return nil, err
		}
		linked, err := os.ReadFile(order.Output)
		if err != nil {
			return nil, err
		}
		deep, err := wasm.Deepen(linked, cellwasm.OwnCode)
		return []byte(gowasm.Pack(deep)), err
	}
	var packed []byte
	if packages, ok := tools.Identify(ctx, order); ok {
		packed, err = compiled.GetOrMake(cache.KeyOf(kitFormat, "deep program", order.Source, packages), build)
	} else {
		packed, err = build()
	}
	return string(packed), err
}
