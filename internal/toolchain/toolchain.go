package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// ErrNoGo says that the go command is not installed.
var ErrNoGo = errors.New("running cells needs Go, and there is no go command on PATH: install Go from https://go.dev/dl/")

// Find returns the path of the go command, or ErrNoGo.
func Find() (string, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return "", ErrNoGo
	}
	return path, nil
}

// A Target is a system to build for. The zero value is this machine.
type Target struct{ GOOS, GOARCH string }

// The targets besides this machine.
var (
	Browser = Target{GOOS: "js", GOARCH: "wasm"}
	Sandbox = Target{GOOS: "wasip1", GOARCH: "wasm"}
)

// Env returns the variables that select a target other than this machine.
func (t Target) Env() []string {
	return []string{"GOOS=" + t.GOOS, "GOARCH=" + t.GOARCH, "CGO_ENABLED=0"}
}

// A Toolchain is the go command on PATH, in one folder and with one
// environment. The zero value uses those of this process. It has no state, so
// goroutines may share it.
type Toolchain struct {
	Dir string   // where the go command runs
	Env []string // its whole environment, in which later values win

	// Run, if set, runs the commands in place of package os/exec.
	Run func(context.Context, Command) (stdout, stderr string, err error)
}

// A Command is a program to run. If it fails, the error is an *exec.ExitError.
type Command struct {
	Path string
	Args []string
	Dir  string
	Env  []string
}

// ForBrowser returns the toolchain that builds the module in dir for the
// browser, without those of the user's settings that would change the bytes.
func ForBrowser(dir string) Toolchain {
	return Toolchain{Dir: dir}.With(Browser.Env()...).With("GOWASM=", "GOWORK=off", "GOFLAGS=-mod=readonly")
}

// With returns the toolchain with more variables, which win over its own.
func (t Toolchain) With(env ...string) Toolchain {
	if t.Env == nil {
		t.Env = (&exec.Cmd{Dir: t.Dir}).Environ() // which sets PWD
	}
	t.Env = slices.Concat(t.Env, env)
	return t
}

// WithFlag returns the toolchain with one more flag in the GOFLAGS of its environment.
func (t Toolchain) WithFlag(flag string) Toolchain {
	flags := ""
	for _, v := range t.With().Env {
		if value, ok := strings.CutPrefix(v, "GOFLAGS="); ok {
			flags = value
		}
	}
	return t.With("GOFLAGS=" + flags + " " + flag)
}

// An Error is what the go command said when it failed.
type Error struct{ Text string }

func (e *Error) Error() string { return e.Text }

// Go runs the go command, and returns its standard output. If the command says
// why it failed, the error is an *Error.
func (t Toolchain) Go(ctx context.Context, args ...string) (string, error) {
	path, err := Find()
	if err != nil {
		return "", err
	}
	stdout, stderr, err := t.run(ctx, Command{Path: path, Args: args, Dir: t.Dir, Env: t.Env})
	if _, failed := errors.AsType[*exec.ExitError](err); failed && stderr != "" {
		if args[0] != "get" { // whose own words say what was asked for
			stderr = explainDownload(stderr)
		}
		err = &Error{strings.TrimSpace(WithoutDownloads(stderr))}
	}
	return stdout, err
}

func (t Toolchain) run(ctx context.Context, c Command) (stdout, stderr string, err error) {
	if t.Run != nil {
		return t.Run(ctx, c)
	}
	temp, err := os.MkdirTemp("", "knightbook-go-") // go leaves its work folder behind if it is killed
	if err != nil {
		return "", "", err
	}
	defer os.RemoveAll(temp)
	var out, messages strings.Builder
	cmd := exec.CommandContext(ctx, c.Path, c.Args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.Dir, c.Env, &out, &messages
	cmd.Env = append(cmd.Environ(), "GOTMPDIR="+temp)
	if err = cmd.Run(); ctx.Err() != nil {
		err = ctx.Err()
	}
	return out.String(), messages.String(), err
}

// Settings are what "go env" reports, by name.
type Settings map[string]string

// Settings returns the named settings, or all if none is named.
func (t Toolchain) Settings(ctx context.Context, names ...string) (s Settings, err error) {
	out, err := t.Go(ctx, append([]string{"env", "-json"}, names...)...)
	if err == nil {
		err = json.Unmarshal([]byte(out), &s)
	}
	if err != nil && !errors.Is(err, ErrNoGo) {
		return nil, fmt.Errorf("the go command does not work: %w", err)
	}
	return s, err
}

// env returns the settings as variables. The compiler and the linker need
// these, as they do not read what "go env -w" has saved.
func (s Settings) env() (env []string) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		env = append(env, name+"="+s[name])
	}
	return env
}

// FlagName returns the name in a flag such as -tags=purego.
func FlagName(flag string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
	return name
}
