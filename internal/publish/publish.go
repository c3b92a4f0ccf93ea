package publish

import (
	"fmt"
	"io/fs"
	"time"

	"example.com/knightbook/internal/cell"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/parameters"
)

// Options say what to publish, and how.
type Options struct {
	// Paths are notebooks, or folders of them. See [DefaultPaths].
	Paths []string
	// Embedded holds the library and the lessons, for use outside a checkout.
	Embedded fs.FS

	Timeout    time.Duration // for running one cell; 0 is no limit
	Parameters []parameters.Setting
	NoExecute  bool  // use the saved outputs
	NoCode     bool  // show outputs without their code
	Sanitize   bool  // strip active HTML
	Student    bool  // drop solutions
	Live       *bool // make cells editable in the page; nil leaves it to the site's settings

	Version string // Knightbook's, for the footer
	Log     Log

	// Readable, if set, is called with the number of notebooks once [Report] has written their pages.
	// The compiler of a live site is built after that.
	Readable func(notebooks int)
}

// A Log receives progress and warnings. Several goroutines may call it at once.
type Log interface {
	// Begin says that this many jobs, such as running a notebook, are about to start.
	Begin(jobs int)
	// Done says that one of them has ended well.
	Done(job string, took time.Duration)
	Warn(message string)
}

func (o Options) warnOf(warnings []string) {
	for _, warning := range warnings {
		o.Log.Warn(warning)
	}
}

func (o Options) warnAt(nb *notebook.Notebook, warnings []cell.Place) {
	for _, w := range warnings {
		o.Log.Warn(nb.Place(w.Cell, w.Line) + ": " + w.Text)
	}
}

// An InputError is a fault in what was given, as against a failure of the work: a
// missing file, a broken notebook, a bad parameter, or input past a limit.
type InputError struct{ Err error }

func (e InputError) Error() string { return e.Err.Error() }
func (e InputError) Unwrap() error { return e.Err }

func refuse(format string, args ...any) error { return InputError{fmt.Errorf(format, args...)} }
