package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/publish"
)

func (a *app) checkCommand() *cobra.Command {
	var flags publishFlags
	var update bool
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Run notebooks again and compare with their saved outputs",
		Long: `Check runs the notebooks and shows where the outputs differ from the saved ones.
It exits with 1 if any do, or if a cell fails. Tag a cell nbval-ignore-output to
leave it out of the comparison. The outputs of NAME.md are saved in NAME.ipynb.

` + pathHelp,
		Example: `  knightbook check
  knightbook check my.ipynb --update`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			log := newJobLog()
			opts, builtIn, err := flags.options(a, args, log)
			if err != nil {
				return err
			}
			if builtIn && update {
				return badInput(errors.New("the built-in lessons cannot be updated; name a notebook, or get a copy with 'knightbook new DIR'"))
			}
			verdicts, err := publish.Check(ctx, opts, update)
			log.end()
			if err != nil {
				return publishError(err)
			}
			return printVerdicts(cmd.OutOrStdout(), verdicts, update)
		},
	}
	cmd.Flags().BoolVar(&update, "update", false, "save the new outputs in the notebooks")
	flags.addTimeout(cmd)
	return cmd
}

// printVerdicts returns an error unless every notebook is now current.
func printVerdicts(w io.Writer, verdicts []publish.Verdict, update bool) error {
	var failures []error
	differing := 0
	for _, v := range verdicts {
		switch {
		case v.Err != nil:
			fmt.Fprintf(w, "failed   %s\n", v.Path)
			failures = append(failures, v.Err)
		case v.Updated:
			fmt.Fprintf(w, "updated  %s\n", v.Path)
		case update || len(v.Differences) == 0:
			fmt.Fprintf(w, "ok       %s\n", v.Path)
		case v.Unsaved:
			differing++
			fmt.Fprintf(w, "differs  %s (no outputs are saved: there is no %s)\n", v.Path, notebook.OutputsPath(v.Path))
		default:
			differing++
			fmt.Fprintf(w, "differs  %s\n\n", v.Path)
			for _, d := range v.Differences {
				fmt.Fprintf(w, "%s (- saved, + new):\n%s\n", d.Place, d.Diff)
			}
		}
	}
	if differing > 0 {
		failures = append(failures, fmt.Errorf("the outputs of %s changed; add --update to save the new ones", quantity(differing, "notebook")))
	}
	return publishError(errors.Join(failures...))
}
