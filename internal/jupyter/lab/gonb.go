package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var errNoGoNB = errors.New("GoNB is not installed; see https://github.com/janpfeifer/gonb#-installation")

// findGoNB returns the user's GoNB: as they registered it with Jupyter, with their
// flags and environment, or else as it is found on PATH. Prefix is the folder that
// JupyterLab is installed in.
func findGoNB(prefix string) (spec, error) {
	for _, dir := range dataPath(prefix) {
		var registered spec
		data, err := os.ReadFile(filepath.Join(dir, "kernels", GoNB, "kernel.json"))
		if err != nil || json.Unmarshal(data, &registered) != nil || len(registered.Argv) == 0 {
			continue
		}
		if _, err := exec.LookPath(registered.Argv[0]); err == nil {
			return registered, nil
		}
	}
	program, err := exec.LookPath("gonb")
	if err != nil {
		return spec{}, errNoGoNB
	}
	return spec{Argv: []string{program, "--kernel", connectionFile}}, nil
}

// writeGoNB describes GoNB in dir, given a copy of this program. It runs behind our
// kernel, and finds in the cache the tools that its PATH lacks.
func writeGoNB(ctx context.Context, dir, program, cache string, gonb spec, log io.Writer) error {
	path, err := withTools(ctx, os.ExpandEnv(cmp.Or(gonb.Env["PATH"], "$PATH")), cache, log)
	if err != nil {
		return err
	}
	if gonb.Env == nil {
		gonb.Env = map[string]string{}
	}
	gonb.Env["PATH"] = path
	// Our kernel drops inherited settings of Go that would break a build, but these are meant for GoNB.
	var own []string
	for _, name := range slices.Sorted(maps.Keys(gonb.Env)) {
		if strings.HasPrefix(name, "GO") {
			own = append(own, name+"="+os.ExpandEnv(gonb.Env[name]))
		}
	}
	if own != nil {
		gonb.Argv = slices.Concat([]string{"env"}, own, gonb.Argv)
	}
	gonb.Argv = slices.Concat(serveCommand(program), []string{"--"}, gonb.Argv)
	gonb.DisplayName = cmp.Or(gonb.DisplayName, "Go (gonb)")
	return writeSpec(dir, gonb)
}
