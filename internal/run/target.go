package run

import (
	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/toolchain"
)

// Toolchain returns the toolchain that builds for a target as cells are built
// now. It adds no module, and any goroutine may use it until the session is closed.
func (s *Session) Toolchain(target toolchain.Target) toolchain.Toolchain {
	return s.work.Toolchain(s.env, target)
}

// native returns the toolchain for this machine.
func (s *Session) native() toolchain.Toolchain { return s.Toolchain(toolchain.Target{}) }

// Catalog returns the packages that cells can use without importing them. It
// reads them as it is asked, and serves one goroutine at a time.
func (s *Session) Catalog() cell.Catalog { return s.work }

// Index returns the Catalog as plain data: those of its packages that have the
// given paths, or all if none is given.
func (s *Session) Index(paths ...string) cell.Index { return s.work.Index(paths) }
