//go:build unix

package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/knightbook/internal/disk"
)

// A machine is a home, a cache and a PATH that holds only fake programs.
type machine struct {
	*testing.T
	bin, cache, home string
	seen             string // where the fake JupyterLab leaves what it was given
	opts             Options
	log              bytes.Buffer
}

const fakeJupyter = `
echo "$@" > "$SEEN/args"; pwd > "$SEEN/dir"; echo "$KNIGHTBOOK_ROOT" > "$SEEN/root"; echo "$JUPYTER_PATH" > "$SEEN/path"
cp "${JUPYTER_PATH%%:*}/kernels/gonb/kernel.json" "${JUPYTER_CONFIG_PATH%%:*}/jupyter_server_config.json" "$SEEN"`

func newMachine(t *testing.T) *machine {
	m := &machine{T: t, bin: t.TempDir(), cache: t.TempDir(), home: t.TempDir(), seen: t.TempDir()}
	m.opts = Options{Dir: t.TempDir(), Root: "/the/module", Log: &m.log}
	t.Setenv("REAL_PATH", os.Getenv("PATH"))
	for name, value := range map[string]string{
		"PATH": m.bin, "HOME": m.home, "KNIGHTBOOK_CACHE": m.cache, "SEEN": m.seen,
		"JUPYTER_DATA_DIR": filepath.Join(m.home, "jupyter"), "JUPYTER_PATH": "", "JUPYTER_CONFIG_PATH": "",
	} {
		t.Setenv(name, value)
	}
	m.program("go", "")
	return m
}

func (m *machine) write(path, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o777)); err != nil {
		m.Fatal(err)
	}
}

func (m *machine) program(name, script string) string {
	path := filepath.Join(m.bin, name)
	m.write(path, "#!/bin/sh\nPATH=$REAL_PATH\n"+script+"\n")
	return path
}

// installer fakes a program that installs JupyterLab into the environment that its arguments name.
func (m *machine) installer(name string) {
	jupyter := m.program("packaged-jupyter", fakeJupyter)
	m.program(name, `echo "$@" >> "$SEEN/installed"
for arg; do case $arg in */env) mkdir -p "$arg/bin"; touch "$arg/bin/python"; cp '`+jupyter+`' "$arg/bin/jupyter-lab";; esac; done`)
}

func (m *machine) run() {
	m.Helper()
	if err := Run(m.Context(), m.opts); err != nil {
		m.Fatalf("%v\n%s", err, &m.log)
	}
}

func (m *machine) saw(name string) string {
	data, _ := os.ReadFile(filepath.Join(m.seen, name))
	return strings.TrimSpace(string(data))
}

func (m *machine) kernel() spec {
	var s spec
	if err := json.Unmarshal([]byte(m.saw("kernel.json")), &s); err != nil {
		m.Fatal(err)
	}
	return s
}

func TestRun(t *testing.T) {
	m := newMachine(t)
	m.program("jupyter-lab", fakeJupyter)
	t.Setenv("JUPYTER_PATH", "/users/own")
	m.write(filepath.Join(m.opts.Dir, "01 a#.ipynb"), "")
	m.write(filepath.Join(m.opts.Dir, "02.ipynb"), "")
	m.opts.Args = []string{"--port", "9000"}
	m.run()

	if m.saw("args") != "--port 9000" || m.saw("root") != "/the/module" || !strings.HasSuffix(m.saw("path"), ":/users/own") {
		t.Errorf("JupyterLab got arguments %q, root %q and path %q", m.saw("args"), m.saw("root"), m.saw("path"))
	}
	config := m.saw("jupyter_server_config.json")
	if !strings.Contains(config, `"/lab/tree/01%20a%23.ipynb"`) || strings.Contains(config, "token") {
		t.Errorf("want the first notebook opened, and the token left alone:\n%s", config)
	}
	for _, dir := range []string{m.home, filepath.Join(m.cache, "lab")} {
		if left, _ := os.ReadDir(dir); len(left) != 0 {
			t.Errorf("left %v in %s", left, dir)
		}
	}
}

func TestAWorksheetOpensBeforeTheStarter(t *testing.T) {
	m := newMachine(t)
	m.program("jupyter-lab", fakeJupyter)
	m.write(filepath.Join(m.opts.Dir, "starter.ipynb"), "")
	m.write(filepath.Join(m.opts.Dir, "week1.ipynb"), "")
	m.run()
	if config := m.saw("jupyter_server_config.json"); !strings.Contains(config, `"/lab/tree/week1.ipynb"`) {
		t.Errorf("want the worksheet opened:\n%s", config)
	}
}

func TestChoiceOfKernel(t *testing.T) {
	for _, tc := range []struct {
		name, kernel string
		programs     []string
		registered   string // the program of a GoNB that Jupyter knows
		want         string // the first two arguments of the program that runs the cells, or the error
		warning      string
	}{
		{name: "nothing", want: "knightbook kernel"},
		{name: "on PATH", programs: []string{"gonb", "goimports"}, want: "gonb --kernel"},
		{name: "registered", programs: []string{"elsewhere", "goimports"}, registered: "elsewhere", want: "elsewhere --own-flag"},
		{name: "registered and removed", programs: []string{"goimports"}, registered: "gone", want: "knightbook kernel"},
		{name: "no goimports", programs: []string{"gonb"}, want: "knightbook kernel", warning: "needs goimports"},
		{name: "built-in asked for", kernel: BuiltIn, programs: []string{"gonb", "goimports"}, want: "knightbook kernel"},
		{name: "GoNB asked for", kernel: GoNB, want: errNoGoNB.Error()},
	} {
		t.Run(tc.name, func(t *testing.T) {
			m := newMachine(t)
			m.program("jupyter-lab", fakeJupyter)
			for _, name := range tc.programs {
				m.program(name, "")
			}
			if tc.registered != "" {
				m.write(filepath.Join(m.home, "jupyter/kernels/gonb/kernel.json"), `{"argv": ["`+filepath.Join(m.bin, tc.registered)+`", "--own-flag"]}`)
			}
			m.opts.Kernel = tc.kernel
			var got string
			if err := Run(t.Context(), m.opts); err != nil {
				got = err.Error()
			} else {
				argv := m.kernel().Argv
				argv = argv[slices.Index(argv, "--")+1:]
				got = filepath.Base(argv[0]) + " " + argv[1]
			}
			if got != tc.want || !strings.Contains(m.log.String(), tc.warning) {
				t.Errorf("got %q, want %q and the warning %q in\n%s", got, tc.want, tc.warning, &m.log)
			}
		})
	}
}

func TestARegisteredGoNBKeepsItsSettings(t *testing.T) {
	m := newMachine(t)
	m.program("jupyter-lab", fakeJupyter)
	m.program("goimports", "")
	gonb := m.program("gonb", "")
	m.write(filepath.Join(m.home, "jupyter/kernels/gonb/kernel.json"), `{"argv": ["`+gonb+`"], "env": {"GOFLAGS": "-ldflags=-X=a.B=c", "A": "b"}}`)
	m.run()
	if k := m.kernel(); !slices.Equal(k.Argv[4:], []string{"--", "env", "GOFLAGS=-ldflags=-X=a.B=c", gonb}) || k.Env["A"] != "b" {
		t.Errorf("got %+v", k)
	}
}

func TestInstallsWhatGoNBLacksOnce(t *testing.T) {
	m := newMachine(t)
	m.program("jupyter-lab", fakeJupyter)
	m.program("gonb", "")
	m.program("goimports", "")
	m.program("go", "echo no network >&2; exit 1")
	if m.run(); !slices.Contains(m.kernel().Argv, "--kernel") || !strings.Contains(m.log.String(), "Tab and Shift-Tab will know fewer names") || !strings.Contains(m.log.String(), "no network") {
		t.Errorf("without gopls, want GoNB and a warning; got %v and\n%s", m.kernel().Argv, &m.log)
	}

	m.program("go", `echo "$@" >> "$SEEN/installed"; touch "$GOBIN/gopls"`)
	for range 2 {
		m.run()
		path := filepath.SplitList(m.kernel().Env["PATH"])
		if len(path) != 2 || path[0] != m.bin || !strings.HasPrefix(path[1], m.cache) || !disk.Exists(filepath.Join(path[1], "gopls")) {
			t.Errorf("GoNB's PATH is %q", path)
		}
	}
	if got := m.saw("installed"); got != "install golang.org/x/tools/gopls@"+gonbTools[1].version {
		t.Errorf("go was asked to %q", got)
	}
}

func TestInstallsJupyterOnce(t *testing.T) {
	for _, name := range installers {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.installer(name)
			m.program("jupyter", "exit 1") // Jupyter without JupyterLab
			m.run()
			first := m.saw("installed")
			if !strings.Contains(first, "jupyterlab>=") || !strings.Contains(first, m.cache) || m.saw("root") == "" {
				t.Errorf("want JupyterLab installed into the cache and run; %s got %q", name, first)
			}
			if name != "uv" && !strings.Contains(first, "--override-channels --channel conda-forge") {
				t.Errorf("want conda-forge alone; %s got %q", name, first)
			}
			if !strings.Contains(m.log.String(), "Installing it with "+name) {
				t.Errorf("did not say so:\n%s", &m.log)
			}
			if m.run(); m.saw("installed") != first {
				t.Errorf("installed again: %s", m.saw("installed"))
			}
		})
	}
}

func TestFailedInstall(t *testing.T) {
	m := newMachine(t)
	if err := Run(t.Context(), m.opts); err == nil || !strings.Contains(err.Error(), "pipx install jupyterlab") {
		t.Errorf("with no installer: %v", err)
	}
	m.program("uv", `mkdir -p "$3/bin"; echo no network; exit 1`)
	if err := Run(t.Context(), m.opts); !errors.Is(err, errNoJupyter) || !strings.Contains(m.log.String(), "no network") {
		t.Errorf("with a failing installer: %v\n%s", err, &m.log)
	}
	if left, _ := os.ReadDir(filepath.Join(m.cache, "jupyterlab")); len(left) != 0 {
		t.Errorf("left %v behind", left)
	}
	m.installer("conda")
	m.run()
}

func TestRunFailures(t *testing.T) {
	m := newMachine(t)
	m.program("jupyter", `[ "$*" = "lab --version" ] || exit 3`)
	if err := Run(t.Context(), m.opts); err == nil || !strings.Contains(err.Error(), "JupyterLab failed: exit status 3") {
		t.Errorf("with a failing JupyterLab: %v", err)
	}
	os.Remove(filepath.Join(m.bin, "go"))
	if err := Run(t.Context(), m.opts); err == nil || !strings.Contains(err.Error(), "install Go") {
		t.Errorf("without Go: %v", err)
	}
}

func TestCancelLetsJupyterShutDown(t *testing.T) {
	m := newMachine(t)
	m.program("jupyter-lab", `trap 'echo clean > "$SEEN/state"; exit 0' TERM; echo up > "$SEEN/state"; while :; do sleep 0.02; done`)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for m.saw("state") != "up" && ctx.Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
		cancel()
	}()
	if err := Run(ctx, m.opts); err != nil || m.saw("state") != "clean" {
		t.Errorf("Run = %v, and JupyterLab's state is %q", err, m.saw("state"))
	}
}

func TestInstallKernel(t *testing.T) {
	m := newMachine(t)
	dir, err := InstallKernel()
	if want := filepath.Join(m.home, "jupyter/kernels/knightbook"); dir != want || err != nil {
		t.Fatalf("InstallKernel() = %q, %v; want %q", dir, err, want)
	}
	m.seen = dir
	argv := m.kernel().Argv
	if want := []string{filepath.Join(dir, "knightbook"), "kernel", "serve", "{connection_file}"}; !slices.Equal(argv, want) {
		t.Errorf("argv = %q, want %q", argv, want)
	}
	// The copy is of this test's binary.
	if out, err := exec.Command(argv[0], "-test.list", t.Name()).Output(); !bytes.Contains(out, []byte(t.Name())) {
		t.Errorf("the copy printed %q, %v", out, err)
	}
	for _, want := range []bool{true, false} {
		if _, found, err := UninstallKernel(); found != want || err != nil || disk.Exists(dir) {
			t.Errorf("UninstallKernel() = %v, %v; want %v, and the folder gone", found, err, want)
		}
	}
}

// The wanted folders are those of jupyter_core.paths and platformdirs.
func TestDataDirWithPlatformDirs(t *testing.T) {
	t.Setenv("HOME", "/home/a")
	t.Setenv("JUPYTER_DATA_DIR", "")
	for _, c := range []struct{ system, platformDirs, xdg, want string }{
		{"darwin", "0", "/x", "/home/a/Library/Jupyter"},
		{"darwin", "Off", "", "/home/a/Library/Jupyter"},
		{"darwin", "1", "", "/home/a/Library/Application Support/Jupyter"},
		{"darwin", "", "/x", "/x/Jupyter"},
		{"linux", "1", "", "/home/a/.local/share/jupyter"},
		{"linux", "1", "/x", "/x/jupyter"},
	} {
		t.Setenv("JUPYTER_PLATFORM_DIRS", c.platformDirs)
		t.Setenv("XDG_DATA_HOME", c.xdg)
		if got, err := dataDirOn(c.system); got != c.want {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
}
