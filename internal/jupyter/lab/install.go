package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/knightbook/internal/disk"
)

const (
	jupyterLab = "jupyterlab>=4.4,<5"
	jupytext   = "jupytext>=1.16.2,<2" // for those who pair their notebooks with it
	// readyFile marks an environment whose installation ran to its end. An
	// environment cannot be built elsewhere and renamed, as it holds its own path.
	readyFile = ".knightbook-ready"
)

var errNoJupyter = errors.New(`JupyterLab is not installed, and none of uv, micromamba, mamba and conda could install it.
Install it with one of these, then try again:

    pipx install jupyterlab
    python3 -m pip install jupyterlab`)

// installers are the programs that can install JupyterLab, the quickest first.
var installers = []string{"uv", "micromamba", "mamba", "conda"}

// installSteps returns the arguments with which an installer is to be run.
func installSteps(installer, env string) [][]string {
	if installer == "uv" {
		return [][]string{
			{"venv", "--no-project", env},
			{"pip", "install", "--python", filepath.Join(env, "bin", "python"), jupyterLab, jupytext},
		}
	}
	return [][]string{{"create", "--yes", "--quiet", "--prefix", env, "--override-channels", "--channel", "conda-forge", jupyterLab, jupytext}}
}

// findJupyter returns the command that starts JupyterLab: the user's own, or
// one in the cache, which it installs if need be.
func findJupyter(ctx context.Context, cache string, log io.Writer) ([]string, error) {
	if path, err := exec.LookPath("jupyter-lab"); err == nil {
		return []string{path}, nil
	}
	if path, err := exec.LookPath("jupyter"); err == nil && exec.CommandContext(ctx, path, "lab", "--version").Run() == nil {
		return []string{path, "lab"}, nil
	}
	home := filepath.Join(cache, "jupyterlab")
	envs, _ := os.ReadDir(home)
	for _, entry := range envs {
		if env := filepath.Join(home, entry.Name(), "env"); disk.Exists(filepath.Join(env, readyFile)) && isUsable(env) {
			return []string{programIn(env)}, nil
		}
	}

	for _, installer := range installers {
		if _, err := exec.LookPath(installer); err != nil {
			continue
		}
		fmt.Fprintf(log, "JupyterLab is not installed. Installing it with %s into %s; this is done once, and may take a few minutes.\n", installer, home)
		env, err := install(ctx, installer, home, log)
		if err == nil {
			return []string{programIn(env)}, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		fmt.Fprintf(log, "%s could not install JupyterLab: %v\n", installer, err)
	}
	return nil, errNoJupyter
}

// install makes a new environment under home. Each attempt has a folder of its
// own, so that two at once do not meet and a failed one leaves nothing.
func install(ctx context.Context, installer, home string, log io.Writer) (env string, err error) {
	if err := os.MkdirAll(home, 0o777); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(home, installer+"-")
	if err != nil {
		return "", err
	}
	defer func() {
		if err != nil {
			os.RemoveAll(dir)
		}
	}()
	env = filepath.Join(dir, "env")
	for _, args := range installSteps(installer, env) {
		cmd := command(ctx, installer, args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
		if err := cmd.Run(); err != nil {
			return "", err
		}
	}
	if !isUsable(env) {
		return "", fmt.Errorf("%s is missing", programIn(env))
	}
	return env, os.WriteFile(filepath.Join(env, readyFile), nil, 0o666)
}

func programIn(env string) string {
	return filepath.Join(env, "bin", "jupyter-lab")
}

// isUsable reports whether an environment has both JupyterLab and Python. Under uv, Python is only a
// link, which an upgrade of the system may break.
func isUsable(env string) bool {
	return disk.Exists(programIn(env)) && disk.Exists(filepath.Join(env, "bin", "python"))
}
