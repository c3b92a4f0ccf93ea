package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/jupyter/lab"
)

func labFileCommand() *cobra.Command {
	var paired bool
	cmd := &cobra.Command{
		Use:     "lab-file open FILE | save FILE | classify",
		Short:   "Open, save or recognise Markdown notebooks, as lab's JupyterLab does",
		Example: "  knightbook lab-file open dice.md",
		Hidden:  true,
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch action, files := args[0], args[1:]; {
			case action == "open" && len(files) == 1:
				return lab.OpenMarkdown(files[0], paired, cmd.OutOrStdout(), cmd.ErrOrStderr())
			case action == "save" && len(files) == 1:
				return lab.SaveMarkdown(files[0], paired, cmd.InOrStdin(), cmd.ErrOrStderr())
			case action == "classify" && len(files) == 0:
				return lab.ClassifyMarkdown(cmd.InOrStdin(), cmd.OutOrStdout())
			}
			return badInput(fmt.Errorf("lab-file takes open FILE, save FILE or classify, not %q", strings.Join(args, " ")))
		},
	}
	cmd.Flags().BoolVar(&paired, "paired", false, "also read or write the .ipynb of the same name")
	return cmd
}
