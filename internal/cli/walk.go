package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/playground/walkspec"
	"example.com/knightbook/knightlib"
)

func walkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "walk",
		Short: "Simulate random walks and estimate the chance of being home",
		Example: `  knightbook walk --trials 1e8 --final
  knightbook walk --trials 1e15 --method split
  knightbook walk --board 8 --edge fall --from d4 --csv counts.csv`,
	}
	workers := new(optionalNumber)
	flags := cmd.Flags()
	flags.Var(workers, "workers", "the most cores to use, which does not change the counts (default: all)")
	final := flags.Bool("final", false, "count the last turn only, which is faster and allows more turns")
	csv := flags.String("csv", "", "write turn,x,y,count for each square visited to a `FILE`")

	settings := answerWith(cmd, knightlib.Infinite, func(s scene) (answer, error) {
		if workers.or(1) < 1 {
			return nil, fmt.Errorf("workers must be at least 1, not %d", workers.value)
		}
		w := s.Walk
		w.Final, w.Workers = *final, workers.value
		ctx, stop := interruptible(cmd)
		defer stop()
		return simulate(ctx, s, w, *csv)
	})
	settings.addTurns()
	settings.addEdge()
	settings.add("trials", "N", "the number of walks")
	settings.add("seed", "N", "the same seed gives the same counts")
	settings.add("method", walkspec.Methods.Join("|"), "follow each walker, or split each square's count by binomial draws")
	return cmd
}

type walkAnswer struct {
	Trials   int     `json:"trials"`
	Home     []int   `json:"home"`
	Estimate float64 `json:"estimate"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`

	scene  scene
	counts *knightlib.Counts
}

func simulate(ctx context.Context, s scene, w knightlib.Walk, csv string) (answer, error) {
	if err := checkWritable(csv); err != nil { // before the work, which may take long
		return nil, err
	}
	var clearBar func()
	w.Progress, clearBar = walkProgress()
	counts, err := w.Run(ctx)
	clearBar()
	if errors.Is(err, context.Canceled) {
		return nil, workError{err}
	} else if errors.Is(err, knightlib.ErrLimit) {
		return nil, fmt.Errorf("%w; see --final and --method split", err)
	} else if err != nil {
		return nil, err
	}

	first := 0
	if w.Final {
		first = w.Turns
	}
	if csv != "" {
		err := disk.Write(csv, 0o644, func(file io.Writer) error { return writeCounts(ctx, file, counts, first) })
		if err != nil {
			return nil, workError{err}
		}
	}
	last := counts.Home(w.Turns)
	a := walkAnswer{Trials: w.Trials, Estimate: last.Share(), scene: s, counts: counts}
	a.Low, a.High = last.Interval()
	for turn := first; turn <= w.Turns; turn++ {
		a.Home = append(a.Home, counts.Home(turn).Hits)
	}
	return a, nil
}

func checkWritable(csv string) error {
	if csv == "" {
		return nil
	}
	if disk.IsDir(csv) {
		return fmt.Errorf("--csv: %s is a folder; name a file", csv)
	}
	if !disk.IsDir(filepath.Dir(csv)) {
		return fmt.Errorf("--csv: there is no folder %s", filepath.Dir(csv))
	}
	return nil
}

func writeCounts(ctx context.Context, w io.Writer, counts *knightlib.Counts, firstTurn int) error {
	fmt.Fprintln(w, "turn,x,y,count")
	for turn := firstTurn; turn <= counts.Walk().Turns && ctx.Err() == nil; turn++ {
		for s, n := range counts.Squares(turn) {
			fmt.Fprintf(w, "%d,%d,%d,%d\n", turn, s.X, s.Y, n)
		}
	}
	return ctx.Err()
}

// walkProgress draws a bar on a terminal, once the work has taken long enough to need one.
func walkProgress() (update func(done, total int), clearBar func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("walking"),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	began := time.Now()
	update = func(done, total int) {
		if time.Since(began) > 300*time.Millisecond {
			_ = bar.Set(done * steps / total) // a bar that cannot be drawn is no reason to stop
		}
	}
	return update, func() { _ = bar.Clear() }
}

func (a walkAnswer) describe(out io.Writer) {
	w := a.counts.Walk()
	method := "single walkers"
	if w.Method == knightlib.Split {
		method = "the split method"
	}
	fmt.Fprintf(out, "%v is home after %s (seed %d, %s):\n", a.scene, quantity(w.Turns, "turn"), w.Seed, method)
	fmt.Fprintf(out, "  estimate   %v\n", a.counts.Home(w.Turns))
	fmt.Fprintf(out, "  exact      %s\n", exactHome(w, exactPatience))
	if w.Edge == knightlib.Fall {
		fmt.Fprintf(out, "  survivors  %v\n", a.counts.Survivors(w.Turns))
	}
}

const (
	exactPatience = time.Second // how long walk waits for the exact value
	quickTurns    = 20          // so few are always waited for, so that the output repeats on a busy machine
)

// exactHome returns the true chance of being home as a percentage, or says why not.
func exactHome(w knightlib.Walk, patience time.Duration) string {
	ctx := context.Background()
	if w.Turns > quickTurns {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	chance, err := w.ChanceContext(ctx, w.From)
	if errors.Is(err, context.DeadlineExceeded) {
		return "takes longer; 'knightbook exact at' works it out, given the same board and turns"
	} else if err != nil {
		return err.Error()
	}
	return new(big.Float).SetRat(chance.Mul(chance, big.NewRat(100, 1))).Text('g', 10) + "%"
}
