package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/teaching/mark"
)

func (a *app) markCommand() *cobra.Command {
	var flags publishFlags
	var against []string
	var dir, gradebook, column string
	cmd := &cobra.Command{
		Use:   "mark HAND-INS...",
		Short: "Mark a class's notebooks, in a sandbox",
		Long: `Mark runs your checks on each student's answers, and writes marks.csv, index.html
and a feedback page for each hand-in. With --gradebook it also writes the two
files that Moodle or Canvas takes: gradebook.csv and feedback.zip. Written
answers go to written.csv: enter their points there, and mark again.

HAND-INS are notebooks, folders or zips, such as those of Moodle and Canvas. Each
is matched to one of your notebooks by its content. Without --against, those are
in the folder "notebooks" if there is one, and else the built-in lessons.

Students' code runs as WebAssembly, with no network, and can read only the listed
files. Marking again into the same folder runs only what is new.`,
		Example: `  knightbook mark hand-ins.zip --gradebook Grades.csv
  knightbook mark hand-ins late/zoe.ipynb --against week3.ipynb -o week3`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("mark needs the hand-ins: notebooks, folders or zips")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			if flags.Timeout <= 0 {
				return badInput(fmt.Errorf("--timeout %v: students' code needs a limit above zero", flags.Timeout))
			}
			if column != "" && gradebook == "" {
				return badInput(errors.New("--column names a column of the sheet that --gradebook gives"))
			}
			log := newJobLog()
			o, err := flags.teachersOptions(a, against)
			if err != nil {
				return err
			}
			s, err := mark.Class(ctx, mark.Options{
				HandIns: args, Against: o.Paths, Dir: dir, Gradebook: gradebook, Column: column,
				Parameters: o.Parameters, Timeout: o.Timeout, Embedded: o.Embedded, Version: o.Version, Log: log,
			})
			log.end()
			if err != nil {
				return publishError(err)
			}
			for _, doubt := range s.Doubts {
				log.Warn(doubt)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Marked %s, %d with new code to run: %s\n", quantity(s.Marked, "hand-in"), s.Run, filepath.Join(dir, mark.IndexFile))
			if err == nil && s.Uploads != nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "To upload: %s\n", strings.Join(s.Uploads, " and "))
			}
			return err
		},
	}
	cmd.Flags().StringArrayVar(&against, "against", nil, "take the checks from `PATH`, a notebook or a folder; repeatable")
	cmd.Flags().StringVar(&gradebook, "gradebook", "", "fill in `FILE`, Moodle's grading worksheet or Canvas's gradebook export")
	cmd.Flags().StringVar(&column, "column", "", "put the grades under the heading `TITLE`")
	cmd.Flags().StringVarP(&dir, "output", "o", "marking", "write the results to `DIR`")
	cmd.Flags().StringArrayVarP(&flags.parameters, "parameter", "p", nil, "set `NAME=VALUE` for all, in place of what each hand-in was given; repeatable")
	cmd.Flags().DurationVar(&flags.Timeout, "timeout", 20*time.Second, "time that one check may take in a notebook, counted in steps")
	return cmd
}

// teachersOptions are the options of a command whose arguments are not the
// teacher's notebooks, so that a hint on how to name those would mislead.
func (f *publishFlags) teachersOptions(a *app, paths []string) (publish.Options, error) {
	o, _, err := f.options(a, paths, &jobLog{w: io.Discard})
	return o, err
}
