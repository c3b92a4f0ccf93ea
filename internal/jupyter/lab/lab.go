package lab

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"example.com/knightbook/internal/assets/pin"
	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/jupyter/kernel"
	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/toolchain"
)

// stopTimeout is how long a program has to end by itself before it is killed.
const stopTimeout = 20 * time.Second

var errWindows = errors.New("running notebooks needs Linux, macOS or WSL")

// Options describe a session.
type Options struct {
	Dir    string    // the folder that JupyterLab shows
	Open   string    // a notebook in it to open, by name; if empty, the first one on the first visit
	Root   string    // the Knightbook module that cells build against
	Kernel string    // GoNB or BuiltIn; if empty, GoNB where it is installed
	Args   []string  // further arguments for JupyterLab
	Log    io.Writer // takes our messages and JupyterLab's

	// Playground, if set, builds the page to which the lessons link.
	Playground func(context.Context) ([]byte, error)
}

// Run runs JupyterLab until it is shut down or ctx is cancelled. Neither is an error.
func Run(ctx context.Context, opts Options) error {
	if runtime.GOOS == "windows" {
		return errWindows
	}
	if _, err := toolchain.Find(); err != nil {
		return errors.New("cells are compiled with the go command, which is not on PATH; install Go from https://go.dev/dl/")
	}
	cache, err := pin.CacheDir()
	if err != nil {
		return err
	}
	if opts.Dir, err = filepath.Abs(opts.Dir); err != nil {
		return err
	}
	notebooks := notebook.List(opts.Dir)
	if opts.Open != "" { // a named Markdown file is a notebook even without front matter
		notebooks = slices.Insert(notebooks, 0, filepath.Join(opts.Dir, opts.Open))
	}
	named := opts.Open
	jupyter, err := findJupyter(ctx, cache, opts.Log)
	if err != nil {
		return err
	}

	home := filepath.Join(cache, "lab")
	if err := os.MkdirAll(home, 0o777); err != nil {
		return err
	}
	session, err := os.MkdirTemp(home, "session-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(session)
	python := filepath.Join(session, "python")
	program, err := writeServerExtension(python)
	if err != nil {
		return err
	}
	if err := writeKernel(ctx, session, program, prefixOf(jupyter[0]), cache, opts); err != nil {
		return err
	}
	// Each folder remembers its own open tabs, apart from the user's.
	workspaces := filepath.Join(home, "workspaces", fmt.Sprintf("%.8x", sha256.Sum256([]byte(opts.Dir))))
	if opts.Open == "" && !disk.Exists(workspaces) && len(notebooks) > 0 {
		lesson := slices.IndexFunc(notebooks, func(path string) bool { return filepath.Base(path) != course.Starter })
		opts.Open = filepath.Base(notebooks[max(lesson, 0)])
	}
	if err := writeConfig(session, workspaces, opts); err != nil {
		return err
	}
	ours, hasPlayground := extensionIn(session), opts.Playground != nil && needsPlayground(opts.Dir, notebooks)
	if err := ours.write(hasPlayground); err != nil {
		return err
	}
	if hasPlayground {
		defer ours.startPlayground(ctx, opts.Playground)()
	}

	cmd := command(ctx, jupyter[0], slices.Concat(jupyter[1:], opts.Args)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = opts.Dir, opts.Log, opts.Log
	cmd.Env = append(cmd.Environ(),
		"KNIGHTBOOK_ROOT="+opts.Root,
		"KNIGHTBOOK_CACHE="+cache,
		kernel.ScriptVariable+"=1",
		namedVariable+"="+named,
		searchFirst("JUPYTER_PATH", session),
		searchFirst("JUPYTER_CONFIG_PATH", session),
		searchFirst("PYTHONPATH", python),
	)
	// Ctrl-C must reach JupyterLab only as our SIGTERM: on SIGINT it would leave
	// without shutting its kernels down or removing its runtime files.
	cmd.SysProcAttr = ownGroup()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cmd.Run(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("JupyterLab failed: %w", err)
	}
	return nil
}

// writeKernel describes the chosen kernel under GoNB's name, whichever it is.
// Notebooks ask for that name, so JupyterLab shows no picker, and a notebook
// that it saves still runs on GoNB.
func writeKernel(ctx context.Context, session, program, prefix, cache string, opts Options) error {
	dir := filepath.Join(session, "kernels", GoNB)
	if opts.Kernel != BuiltIn {
		gonb, err := findGoNB(prefix)
		if err == nil {
			err = writeGoNB(ctx, dir, program, cache, gonb, opts.Log)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			fmt.Fprintf(opts.Log, "Opening %s with GoNB. Ctrl-C stops JupyterLab.\n", opts.Dir)
			return nil
		case opts.Kernel == GoNB:
			return err
		case !errors.Is(err, errNoGoNB):
			fmt.Fprintf(opts.Log, "warning: %v\n", err)
		}
	}
	fmt.Fprintf(opts.Log, "Opening %s with the built-in kernel. Ctrl-C stops JupyterLab.\n", opts.Dir)
	return writeBuiltIn(dir, program)
}

// writeConfig gives our options in a file, not as arguments, so that the user's
// arguments can override them.
func writeConfig(session, workspaces string, opts Options) error {
	type section = map[string]any
	app := section{"workspaces_dir": workspaces}
	if opts.Open != "" {
		app["default_url"] = "/lab/tree/" + url.PathEscape(opts.Open)
	}
	server := section{"root_dir": opts.Dir, "jpserver_extensions": section{serverExtension: true}}
	if os.Geteuid() == 0 {
		server["allow_root"] = true // as in a container, where there is no other user
	}
	// JupyterLab would give up on Tab after a second, and gopls needs longer the first time.
	defaults := section{"@jupyterlab/completer-extension:manager": section{"providerTimeout": 30_000}}
	if err := writeJSON(filepath.Join(session, "labconfig", "default_setting_overrides.json"), defaults); err != nil {
		return err
	}
	return writeJSON(filepath.Join(session, "jupyter_server_config.json"), section{
		"LabApp":               app,
		"ServerApp":            server,
		"MappingKernelManager": section{"default_kernel_name": GoNB},
	})
}

// prefixOf returns the folder whose bin holds the program.
func prefixOf(program string) string {
	if target, err := filepath.EvalSymlinks(program); err == nil {
		program = target
	}
	return filepath.Dir(filepath.Dir(program))
}

// searchFirst returns the setting that puts dir at the head of a search path.
func searchFirst(name, dir string) string {
	if rest := os.Getenv(name); rest != "" {
		dir += string(filepath.ListSeparator) + rest
	}
	return name + "=" + dir
}

// command returns a command that is asked to end, not killed, when ctx is cancelled.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopTimeout
	return cmd
}
