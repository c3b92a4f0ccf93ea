package workspace

import (
	"context"
	"os"
	"slices"
	"strings"

	"example.com/knightbook/internal/protocol/display"
	"example.com/knightbook/internal/run/process"
	"example.com/knightbook/internal/toolchain"
)

// Toolchain returns the toolchain that builds for a target in the build folder.
// Env is a result of [Workspace.Env], with any changes that cells have made.
func (w *Workspace) Toolchain(env []string, target toolchain.Target) toolchain.Toolchain {
	// The tools are short-lived, so collecting less garbage makes them quicker.
	t := w.supervised([]string{"GOGC=400"}).With(env...).With("GOWORK=" + w.WorkFile())
	if target == (toolchain.Target{}) {
		return t.With("GOOS="+w.goEnv["GOHOSTOS"], "GOARCH="+w.goEnv["GOHOSTARCH"])
	}
	return t.With(target.Env()...).With("GOFLAGS=" + w.inheritedFlags("tags", "modcacherw", "p"))
}

// supervised returns a toolchain whose processes and files end with the session.
func (w *Workspace) supervised(env []string) toolchain.Toolchain {
	run := func(ctx context.Context, c toolchain.Command) (string, string, error) {
		streams := map[string]*strings.Builder{"stdout": {}, "stderr": {}}
		err := w.procs.Run(ctx, process.Command{
			Path: c.Path, Args: c.Args, Dir: c.Dir,
			Env: append(slices.Clip(c.Env), "PWD="+c.Dir, "GOTMPDIR="+w.procs.Dir()),
			Stream: func(name, text string) error {
				_, err := streams[name].WriteString(text)
				return err
			},
		})
		return streams["stdout"].String(), streams["stderr"].String(), err
	}
	return toolchain.Toolchain{Dir: w.Dir, Env: env, Run: run}
}

// readGoEnv asks the Go release that the modules select about itself.
func (w *Workspace) readGoEnv() error {
	t := w.supervised(os.Environ()).With("GOWORK=off", "GO111MODULE=on")
	stamp := goStamp()
	settings, err := t.Settings(context.Background(), "GOROOT", "GOMODCACHE", "GOVERSION", "GOFLAGS", "GOHOSTOS", "GOHOSTARCH")
	if err == nil {
		w.goEnv, w.goStamp = settings, stamp
	}
	return err
}

// Env returns the given environment without the settings that were meant for
// other builds, and that would break ours.
func (w *Workspace) Env(inherited []string) []string {
	env := slices.DeleteFunc(slices.Clone(inherited), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return slices.Contains([]string{"GOWORK", "GOFLAGS", "GO111MODULE", "GOTRACEBACK", "GOOS", "GOARCH", display.PipeVariable, display.BackPipeVariable}, name)
	})
	// An empty GOFLAGS would let the one that "go env -w" saved through.
	return append(env, "GO111MODULE=on", "GOFLAGS="+w.inheritedFlags("tags", "race", "trimpath", "modcacherw", "p"))
}

// inheritedFlags returns a GOFLAGS that has, of the user's flags, only the named ones.
func (w *Workspace) inheritedFlags(names ...string) string {
	flags := slices.DeleteFunc(strings.Fields(w.goEnv["GOFLAGS"]), func(flag string) bool {
		return !slices.Contains(names, toolchain.FlagName(flag))
	})
	return strings.Join(append(flags, "-buildvcs=false"), " ")
}
