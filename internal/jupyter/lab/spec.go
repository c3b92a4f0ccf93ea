package lab

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/knightbook/internal/disk"
)

// The kernels, by the names under which Jupyter knows them.
const (
	GoNB    = "gonb"
	BuiltIn = "knightbook"
)

// A spec is a kernel.json: how Jupyter starts a kernel.
type spec struct {
	Argv          []string `json:"argv"`
	DisplayName   string   `json:"display_name"`
	Language      string   `json:"language"`
	InterruptMode string   `json:"interrupt_mode"`

	Env map[string]string `json:"env,omitempty"`
}

// connectionFile stands in a spec's arguments for the file that Jupyter writes for each kernel.
const connectionFile = "{connection_file}"

// serveCommand returns the command that runs our kernel, given a copy of this program.
func serveCommand(program string) []string {
	return []string{program, "kernel", "serve", connectionFile}
}

// writeBuiltIn describes the built-in kernel in dir, given a copy of this program.
func writeBuiltIn(dir, program string) error {
	return writeSpec(dir, spec{Argv: serveCommand(program), DisplayName: "Go (Knightbook)"})
}

// copyProgram copies this program into dir. The program itself may be the
// temporary one of "go run", or be rebuilt while Jupyter still needs it.
func copyProgram(dir string) (path string, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(self)
	if err != nil {
		return "", err
	}
	defer program.Close()
	path = filepath.Join(dir, "knightbook")
	return path, writeFile(path, 0o755, func(w io.Writer) error { _, err := io.Copy(w, program); return err })
}

func writeSpec(dir string, s spec) error {
	s.Language, s.InterruptMode = "go", "message"
	return writeJSON(filepath.Join(dir, "kernel.json"), s)
}

func writeJSON(path string, v any) error {
	return writeFile(path, 0o644, func(w io.Writer) error {
		enc := json.NewEncoder(w)
		enc.SetIndent("", "  ")
		return enc.Encode(v)
	})
}

// writeFile writes a file in one step, so that a running kernel is not disturbed.
func writeFile(path string, mode os.FileMode, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return disk.Write(path, mode, write)
}

// InstallKernel registers the built-in kernel with the user's Jupyter, and
// returns the folder that it wrote.
func InstallKernel() (string, error) {
	if runtime.GOOS == "windows" {
		return "", errWindows
	}
	dir, err := installedKernel()
	if err != nil {
		return "", err
	}
	program, err := copyProgram(dir)
	if err != nil {
		return "", err
	}
	return dir, writeBuiltIn(dir, program)
}

// UninstallKernel undoes [InstallKernel], and reports whether the kernel was there.
func UninstallKernel() (dir string, found bool, err error) {
	if dir, err = installedKernel(); err != nil {
		return "", false, err
	}
	if _, err := os.Lstat(dir); errors.Is(err, os.ErrNotExist) {
		return dir, false, nil
	}
	return dir, true, os.RemoveAll(dir)
}

func installedKernel() (string, error) {
	data, err := dataDir()
	return filepath.Join(data, "kernels", BuiltIn), err
}

// dataDir returns the folder that "jupyter --data-dir" prints.
func dataDir() (string, error) { return dataDirOn(runtime.GOOS) }

func dataDirOn(system string) (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	name, inHome, heedsXDG := "jupyter", ".local/share", true
	if system == "darwin" {
		name, inHome, heedsXDG = "Jupyter", "Library", false
		if isSet("JUPYTER_PLATFORM_DIRS") { // Jupyter then asks the package platformdirs
			inHome, heedsXDG = "Library/Application Support", true
		}
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" && heedsXDG {
		return filepath.Abs(filepath.Join(dir, name))
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot find Jupyter's data folder (JUPYTER_DATA_DIR names one): %w", err)
	}
	return filepath.Join(home, filepath.FromSlash(inHome), name), nil
}

// isSet reads a switch in the environment as Jupyter does, for which even an empty value is yes.
func isSet(name string) bool {
	value, ok := os.LookupEnv(name)
	return ok && !slices.Contains([]string{"no", "n", "false", "off", "0", "0.0"}, strings.ToLower(value))
}

// dataPath returns the folders in which the Jupyter in prefix looks for kernels and extensions.
func dataPath(prefix string) []string {
	dirs := filepath.SplitList(os.Getenv("JUPYTER_PATH"))
	if data, err := dataDir(); err == nil {
		dirs = append(dirs, data)
	}
	for _, prefix := range []string{prefix, "/usr/local", "/usr"} {
		dirs = append(dirs, filepath.Join(prefix, "share", "jupyter"))
	}
	return dirs
}
