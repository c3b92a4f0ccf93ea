package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/publish"
)

func convertCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Turn an .ipynb notebook into Markdown, or back",
		Long: `Convert writes the notebook IN to OUT, in Jupytext's Markdown format (.md) or in
Jupyter's (.ipynb). It runs nothing.

Markdown holds no outputs: they stay in the .ipynb of the same name beside it.
Attached pictures become files beside it.
A file that has edits of its own is replaced only with --force.`,
		Example: `  knightbook convert walk.ipynb walk.md
  knightbook convert walk.md walk.ipynb`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := publish.Convert(args[0], args[1], force, newJobLog()); err != nil {
				return publishError(err)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s\n", args[1])
			return nil
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace OUT even if it has edits that IN lacks")
	return cmd
}
