package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/jupyter/lab"
)

func labFileCommand() *cobra.Command {
	var paired bool
	cmd := &cobra.Command{
		Use:     "lab-file open|save FILE",
		Short:   "Open or save a Markdown notebook, as lab's JupyterLab does",
		Example: "  knightbook lab-file open dice.md",
		Hidden:  true,
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch action, path := args[0], args[1]; action {
			case "open":
				return lab.OpenMarkdown(path, paired, cmd.OutOrStdout(), cmd.ErrOrStderr())
			case "save":
				return lab.SaveMarkdown(path, paired, cmd.InOrStdin(), cmd.ErrOrStderr())
			}
			return badInput(fmt.Errorf("lab-file takes open or save, not %q", args[0]))
		},
	}
	cmd.Flags().BoolVar(&paired, "paired", false, "also read or write the .ipynb of the same name")
	return cmd
}
