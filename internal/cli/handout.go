package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/teaching/handout"
)

func (a *app) handoutCommand() *cobra.Command {
	var flags publishFlags
	var from []string
	cmd := &cobra.Command{
		Use:   "handout DIR|FILE.zip",
		Short: "Write the student edition of your course folder",
		Long: `Handout writes a course folder, or a zip of one, for students: your notebooks
without solutions and hidden checks, the files that they list under "files", the
packages that they import, and your copy of the library. It first runs them with
only those, so they are known to work.

Without --from, the notebooks are in the folder "notebooks" if there is one, and
else the built-in lessons. No file is ever overwritten.`,
		Example: `  knightbook handout ../class.zip
  knightbook handout ../week2 --from notebooks/02-random-walk.ipynb -p seed=7`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("handout takes one argument, the folder or the zip to write")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			o, err := flags.teachersOptions(a, from)
			if err != nil {
				return err
			}
			log := newJobLog()
			o.Log = log
			names, err := handout.Write(ctx, o, args[0])
			log.end()
			if errors.Is(err, course.ErrOccupied) {
				return badInput(err)
			} else if err != nil {
				return publishError(err)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s, with the library and:\n  %s\n", args[0], strings.Join(names, "\n  "))
			return err
		},
	}
	flags.addTimeout(cmd)
	cmd.Flags().StringArrayVar(&from, "from", nil, "hand out `PATH`, a notebook or a folder; repeatable")
	cmd.Flags().StringArrayVarP(&flags.parameters, "parameter", "p", nil, "set `NAME=VALUE` in the cell tagged \"parameters\"; repeatable")
	cmd.Flags().BoolVar(&flags.NoExecute, "no-execute", false, "run nothing; keep the saved outputs above the first solution")
	return cmd
}
