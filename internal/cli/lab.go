package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/knightbook/internal/assets"
	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/jupyter/lab"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/playground"
)

// offeredCourse is the course folder that lab offers where it finds no notebooks.
const offeredCourse = "knightbook-course"

func (a *app) labCommand() *cobra.Command {
	var kernel string
	cmd := &cobra.Command{
		Use:   "lab [DIR] [-- JUPYTER ARGS]",
		Short: "Open the notebooks in JupyterLab",
		Long: `Lab opens JupyterLab on DIR, which is a folder of notebooks, a course folder or
one notebook (.ipynb or .md). Without DIR it opens ./notebooks, or the lessons of
the checkout or course folder that you are in; elsewhere it offers to write a
course folder.

Cells run on GoNB if that is installed, and on the built-in kernel if not. If
JupyterLab is missing, lab installs it into its own cache folder with uv,
micromamba, mamba or conda, and likewise the tools that GoNB needs. Your
Jupyter settings are not changed.`,
		Example: `  knightbook lab
  knightbook lab article.md
  knightbook lab my-course --kernel knightbook
  knightbook lab -- --no-browser --port 9000`,
		Args: func(cmd *cobra.Command, args []string) error {
			if kernel != "" && kernel != lab.GoNB && kernel != lab.BuiltIn {
				return fmt.Errorf("--kernel is %s or %s, not %q", lab.GoNB, lab.BuiltIn, kernel)
			}
			own, _ := splitAtDash(cmd, args)
			return cobra.MaximumNArgs(1)(cmd, own)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			own, rest := splitAtDash(cmd, args)
			opts := lab.Options{Kernel: kernel, Args: rest, Log: cmd.ErrOrStderr()}
			var err error
			if opts.Dir, opts.Open, err = a.labTarget(cmd, strings.Join(own, "")); err != nil {
				return err
			}
			if opts.Root, err = course.Root(a.source, opts.Dir); err != nil {
				return err
			}
			opts.Playground = func(ctx context.Context) ([]byte, error) { return a.labPlayground(ctx, opts.Root) }
			ctx, stop := interruptible(cmd)
			defer stop()
			if err := assets.Ensure(ctx); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				fmt.Fprintf(opts.Log, "warning: figures will need the network: %v\n", err)
			}
			return lab.Run(ctx, opts)
		},
	}
	cmd.Flags().StringVar(&kernel, "kernel", "", "the `name` of the kernel: gonb or knightbook (default: gonb if it is installed)")
	return cmd
}

// labPlayground builds the playground on the library in root, unless that is too old for it.
func (a *app) labPlayground(ctx context.Context, root string) (page []byte, err error) {
	if course.Format(root) != course.CurrentFormat {
		if root, err = course.Unpack(a.source); err != nil {
			return nil, err
		}
	}
	return playground.Build(ctx, root, Version)
}

func splitAtDash(cmd *cobra.Command, args []string) (before, after []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// labTarget returns the folder to show for the path that the user gave, if
// any, and the notebook to open in it, if they named one.
func (a *app) labTarget(cmd *cobra.Command, path string) (dir, open string, err error) {
	if path == "" {
		if path, err = a.defaultLabFolder(cmd); err != nil {
			return "", "", err
		}
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		return "", "", badInput(fmt.Errorf("%s does not exist; \"knightbook new %[1]s\" writes a course folder there", path))
	case err != nil:
		return "", "", badInput(err)
	case info.IsDir():
		dir = path
	case strings.EqualFold(filepath.Ext(path), notebook.Ext) || notebook.IsMarkdown(path):
		dir, open = filepath.Dir(path), filepath.Base(path)
	default:
		return "", "", badInput(fmt.Errorf("%s is neither a folder nor a notebook", path))
	}
	if course.IsUnpacked(dir) {
		return "", "", badInput(fmt.Errorf("%s is in the cache, where edits would be lost; \"knightbook new DIR\" writes a course folder", dir))
	}
	if root, ok := course.Enclosing(dir); ok && open == "" {
		lessons := filepath.Join(root, "notebooks")
		if disk.Abs(dir) == root && disk.IsDir(lessons) {
			dir = lessons
		}
	}
	return dir, open, nil
}

func (a *app) defaultLabFolder(cmd *cobra.Command) (string, error) {
	root, _ := course.Enclosing(".")
	for _, dir := range []string{"notebooks", root, offeredCourse} {
		if disk.IsDir(dir) {
			return dir, nil
		}
	}
	question := fmt.Sprintf("The lessons need a folder of their own, for your edits. Write ./%s?", offeredCourse)
	if !term.IsTerminal(int(os.Stdin.Fd())) || !confirm(cmd.InOrStdin(), cmd.ErrOrStderr(), question) {
		return "", badInput(fmt.Errorf(`there is no course folder here. Write one and open it with

    knightbook new %s
    knightbook lab %[1]s

or open this folder as it is with "knightbook lab ."`, offeredCourse))
	}
	return offeredCourse, course.WriteCourse(a.source, offeredCourse)
}

// confirm asks a question to which Enter alone means yes.
func confirm(in io.Reader, out io.Writer, question string) bool {
	fmt.Fprintf(out, "%s [Y/n] ", question)
	line, err := bufio.NewReader(in).ReadString('\n')
	answer := cmp.Or(strings.ToLower(strings.TrimSpace(line)), "y")
	return err == nil && (answer == "y" || answer == "yes")
}
