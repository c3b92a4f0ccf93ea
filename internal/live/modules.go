package live

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/run"
	"example.com/knightbook/internal/toolchain"
)

// changesModules matches a shell line that only tells the build folder which modules to use.
var changesModules = regexp.MustCompile(`^\s*go (get|mod edit|work use) [^;&|<>\n]*$`)

// newSession returns a session that can build what the pages' cells import. They
// must all build in the same place. It must be closed.
//
// A module that a notebook fetched when it ran is fetched again, from Go's cache
// by then. If that fails, the package is merely not available.
func newSession(ctx context.Context, pages ...*Page) (*run.Session, error) {
	native, err := run.New(pages[0].Run)
	if err != nil {
		return nil, err
	}
	execute := func(source string) { _ = native.Execute(ctx, 0, source, discard{}) }
	for _, p := range pages {
		if !p.Ran {
			continue
		}
		s, autoget := cell.NewSession(cell.Index{}), true
		for _, text := range remembered(p.cells) {
			c := s.Add(text.Number, text.Source)
			for _, command := range c.Dialect.Commands {
				autoget = command.Name == "%autoget" || autoget && command.Name != "%noautoget"
				if command.Name == "!*" && changesModules.MatchString(command.Text) {
					execute("!*" + command.Text)
				}
			}
			for i := 0; autoget && c.Code != nil && i < len(c.Code.Decls); i++ {
				path := c.Code.Decls[i].Path
				if path != "" && !native.Catalog().IsFixed(path) && native.Index(path) == nil {
					execute(fmt.Sprintf("import _ %q", path))
				}
			}
		}
	}
	execute("") // a session looks for new packages as a cell begins
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), native.Close())
	}
	return native, nil
}

// browserToolchain builds a session's code for a page, which must name no folder of this machine.
func browserToolchain(s *run.Session) toolchain.Toolchain {
	return s.Toolchain(toolchain.Browser).WithFlag("-trimpath")
}

type discard struct{}

func (discard) Stream(_, _ string)  {}
func (discard) Display(run.Display) {}
