package kernel

import (
	"context"
	"strings"

	"example.com/knightbook/internal/run"
)

// builtIn is the engine that runs cells with package run.
type builtIn struct{ *run.Session }

func startBuiltIn(opts Options) (builtIn, error) {
	session, err := run.New(run.Options{Dir: opts.Dir, Root: opts.Root})
	return builtIn{session}, err
}

func (b builtIn) execute(ctx context.Context, r request, count int, code string, out *figureSink) error {
	if strings.TrimSpace(code) == "" {
		return nil
	}
	return b.Adjust(ctx, count, code, r.inputs, out)
}

func (builtIn) forward(request) bool { return false }
