package cell

import (
	"slices"

	"example.com/knightbook/internal/cell/declarations"
)

// maxPlan bounds the programs in a plan, each of which holds every declaration.
const maxPlan = 32

// Plan returns programs for the build's cell and those added after it, as far
// as they can be built before their turn: up to the first that is to be built
// alone, or whose build could depend on what happens before it. It assumes
// that all compile, and remembers nothing.
func (b *Build) Plan(alone func(*Cell) bool) (programs []*declarations.Program) {
	future, change := b.s.memory.Clone(), b.change
	for _, c := range b.s.cells[b.cell.Serial-1:] {
		later := c != b.cell
		if c.Err != nil || c.Dialect.Test || later && len(c.Dialect.Commands) > 0 || alone(c) {
			break
		}
		if c.Code == nil {
			continue
		}
		if later {
			change = future.Apply(c.Code)
		}
		packages, doubtful := b.s.imports(future, c.Code.Main)
		// An earlier cell may yet write a file that this one embeds.
		if doubtful != nil || future.Embeds() {
			break
		}
		if len(programs) == 0 || !programs[len(programs)-1].Join(change, packages) {
			if len(programs) == maxPlan {
				break
			}
			programs = append(programs, future.Program(c.Code, packages))
		}
	}
	return programs
}

// Share remembers the cells in order, as [Session.Remember] does, and returns
// few programs that between them run the wanted ones.
func (s *Session) Share(cells []*Cell, wanted func(*Cell) bool) (programs []*declarations.Program) {
	var open *declarations.Program // the last program, while cells can still join it
	for _, c := range cells {
		if s.replayCommands(c) {
			open = nil
		}
		if c.Code == nil {
			continue
		}
		change := s.memory.Apply(c.Code)
		s.noteLocals(c)
		if !wanted(c) {
			if packages, _ := s.imports(s.memory, nil); open != nil && !open.Pass(change, packages) {
				open = nil
			}
			continue
		}
		if packages, _ := s.imports(s.memory, c.Code.Main); open == nil || !open.Join(change, packages) {
			open = s.memory.Program(c.Code, packages)
			programs = append(programs, open)
		}
	}
	return programs
}

// Blame returns the serial number of the first cell that the compiler names in
// a program that failed; if that is not one of the program's, its first cell's.
func Blame(p *declarations.Program, compilerText string) int {
	cells, all := p.Cells(), parseDiagnostics(compilerText)
	if all != nil {
		first := slices.MinFunc(all, func(a, b diagnostic) int { return a.serial - b.serial }).serial
		if slices.Contains(cells, first) {
			return first
		}
	}
	return cells[0]
}
