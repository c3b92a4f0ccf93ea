// Package cli is the knightbook command: its flags, its progress and its exit
// status. It joins the other packages and holds no logic of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitOK       = 0
	exitFailed   = 1 // the work failed
	exitBadInput = 2 // bad usage, bad input, or input past a limit
)

// An app holds what the commands share.
type app struct {
	source fs.FS // the library and the lessons, as embedded in the binary
}

// Main runs the command line and returns the exit status. Source holds the
// library and the lessons, for use outside a checkout.
func Main(source fs.FS, args []string) int {
	root := (&app{source: source}).rootCommand()
	root.SetArgs(args)
	stdout := &checkedWriter{w: os.Stdout}
	root.SetOut(stdout)

	// Cobra's own errors, which come before any command starts, are all about usage.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }

	cmd, err := root.ExecuteC()
	if stdout.err != nil && (err == nil || errors.Is(err, stdout.err)) {
		err, started = fmt.Errorf("the results were not written: %w", stdout.err), true
	}
	switch {
	case err == nil:
		return exitOK
	case !started:
		fmt.Fprintf(os.Stderr, "knightbook: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitBadInput
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "knightbook: interrupted")
		return exitFailed
	}
	fmt.Fprintf(os.Stderr, "knightbook: %v\n", err)
	if _, ok := errors.AsType[inputError](err); ok {
		return exitBadInput
	}
	return exitFailed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "knightbook",
		Short: "Search and probability through one chess knight, in Go notebooks",
		Example: `  knightbook report          # run the lessons and write site/
  knightbook lab             # open them in JupyterLab
  knightbook path --to h8    # ask one question`,
		Version:           Version,
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	addGroup(root, "Publish notebooks:", []*cobra.Command{a.reportCommand(), a.checkCommand(), a.previewCommand(), a.figuresCommand(), convertCommand()})

	addGroup(root, "Work in Jupyter:", []*cobra.Command{a.labCommand(), a.newCommand(), a.kernelCommand()})

	addGroup(root, "Teach a class:", []*cobra.Command{a.handoutCommand(), a.markCommand()})

	addGroup(root, "Ask a question:", questionCommands())

	root.AddCommand(labFileCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands []*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// An inputError is the user's to mend, and ends the program with exitBadInput.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// badInput marks err, unless it is nil, as caused by the user's input.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// interruptible returns a context that Ctrl-C or a request to terminate
// cancels, for commands that have something to clean up.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
