package kernel

import (
	"context"
	"os"
	"strings"
	"sync"

	"example.com/knightbook/internal/run"
)

// builtIn is the engine that runs cells with package run.
type builtIn struct{ *run.Session }

func startBuiltIn(opts Options) (builtIn, error) {
	given := sync.OnceValue(func() []string { return givenCells(os.Getenv("JPY_SESSION_NAME"), opts.Root) })
	go given() // before the reader saves an edit, and without holding up the start
	session, err := run.New(run.Options{Dir: opts.Dir, Root: opts.Root, Given: given})
	return builtIn{session}, err
}

func (b builtIn) execute(ctx context.Context, r request, count int, code string, out *figureSink) error {
	if strings.TrimSpace(code) == "" {
		return nil
	}
	return b.Adjust(ctx, count, code, r.inputs, out)
}

func (builtIn) forward(request) bool { return false }
