package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/jupyter/kernel"
	"example.com/knightbook/internal/jupyter/lab"
)

func (a *app) kernelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "kernel install|uninstall",
		Short: "Register the built-in kernel with your own Jupyter",
		Long: `Kernel registers the built-in kernel under the name "knightbook", for any program
that runs Jupyter kernels. "knightbook lab" does not need this.`,
		Example: `  knightbook kernel install
  knightbook kernel uninstall`,
		// Without these two, cobra would answer a misspelt subcommand with help and success.
		Args: func(*cobra.Command, []string) error { return errors.New("kernel takes install or uninstall") },
		Run:  func(*cobra.Command, []string) {},
	}
	cmd.AddCommand(kernelInstallCommand(), kernelUninstallCommand(), a.kernelServeCommand())
	return cmd
}

func kernelInstallCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install",
		Short: "Register the built-in kernel as \"knightbook\"",
		Long: `Install writes the kernel, with a copy of this program, to Jupyter's data folder
($JUPYTER_DATA_DIR if that is set). Run it again after upgrading Knightbook.`,
		Example: "  knightbook kernel install",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := lab.InstallKernel()
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Installed the kernel %q in %s\n", lab.BuiltIn, dir)
			}
			return err
		},
	}
}

func kernelUninstallCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "uninstall",
		Short:   "Remove the built-in kernel from Jupyter",
		Example: "  knightbook kernel uninstall",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, found, err := lab.UninstallKernel()
			switch {
			case err != nil:
				return err
			case found:
				fmt.Fprintf(cmd.OutOrStdout(), "Removed %s\n", dir)
			default:
				fmt.Fprintf(cmd.OutOrStdout(), "The kernel is not installed in %s\n", dir)
			}
			return nil
		},
	}
}

func (a *app) kernelServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "serve CONNECTION_FILE [-- GONB COMMAND]",
		Short:   "Run the built-in kernel as Jupyter does, or GoNB behind it",
		Example: "  knightbook kernel serve kernel-1234.json",
		Hidden:  true,
		Args:    cobra.MinimumNArgs(1), // "jupyter run" appends the names of its files
		RunE: func(cmd *cobra.Command, args []string) error {
			conn, err := kernel.ReadConnection(args[0])
			if err != nil {
				return badInput(err)
			}
			dir, err := os.Getwd()
			if err != nil {
				return err
			}
			root, err := course.Root(a.source, dir)
			if err != nil {
				return err
			}
			// SIGINT is left to the kernel, for which it means "stop this cell".
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			_, gonb := splitAtDash(cmd, args)
			return kernel.Serve(ctx, conn, kernel.Options{Dir: dir, Root: root, Version: Version, Log: cmd.ErrOrStderr(), GoNB: gonb})
		},
	}
}
