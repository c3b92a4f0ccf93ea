package publish

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/knightbook/internal/publish/student"
)

// withholdResults keeps from students the files that the teacher's notebooks write, unless a list names them.
func (b *Builder) withholdResults(ctx context.Context, e *student.Edition) error {
	doubt := e.Doubt()
	switch {
	case doubt == nil:
		b.trials.keep()
	case b.NoExecute:
		e.WithholdSuspects(doubt.Place)
	case doubt.Skipped != "":
		e.WithholdSuspects(doubt.Skipped)
	default:
		b.Log.Begin(1 - b.trials.keep(doubt.Key))
		written, err := b.trials.get(ctx, doubt.Key, func(ctx context.Context) ([]string, error) { return b.findResults(ctx, e, doubt.Probes) })
		if err != nil && ctx.Err() == nil {
			return fmt.Errorf("%w\nYour notebooks run with their solutions in a copy of their folder, to see which of the students' files they write, as %s may. "+
				"That is not needed if \"files\" names each file and picture in full, with no pattern or folder", err, doubt.Place)
		}
		e.WithholdResults(written)
		return err
	}
	return nil
}

// findResults returns, sorted, the edition's files that the teacher's notebooks write:
// in a copy of their folders, or in one that lacks the file, if it is among the probes.
func (o Options) findResults(ctx context.Context, e *student.Edition, probes []string) (written []string, err error) {
	start := time.Now()
	err = withTrial(e, func(t *student.Trial) error {
		err := o.runTrial(ctx, t)
		written = t.Written()
		return err
	})
	for _, probe := range probes {
		if err != nil || slices.Contains(written, probe) {
			continue
		}
		err = withTrial(e, func(t *student.Trial) error {
			if err := t.Omit(probe); err != nil {
				return err
			}
			_ = o.runTrial(ctx, t) // it fails if the file is an input
			if t.Has(probe) {
				written = append(written, probe)
			}
			return ctx.Err()
		})
	}
	if err != nil {
		return nil, err
	}
	o.Log.Done("the notebooks with their solutions", time.Since(start))
	slices.Sort(written)
	return written, nil
}

func withTrial(e *student.Edition, use func(*student.Trial) error) error {
	t, err := e.NewTrial(namesInCode)
	if err != nil {
		return InputError{err}
	}
	defer t.Remove()
	return use(t)
}

func (o Options) runTrial(ctx context.Context, t *student.Trial) error {
	o.Log = silence{} // the edition's own run follows
	for _, s := range t.Sources {
		if err := o.run(ctx, s.Notebook, s.Dir, t.TempDir()); err != nil {
			return err
		}
	}
	return nil
}

type silence struct{}

func (silence) Begin(int)                  {}
func (silence) Done(string, time.Duration) {}
func (silence) Warn(string)                {}
