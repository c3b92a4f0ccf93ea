package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A result is one run, as every program prints it.
type result struct {
	Seconds float64
	Check   float64 // the answer, which shows that the work was the same
	Bytes   float64 // allocated in all; ours only
}

// A program is one of ours or a peer.
type program struct {
	prepare func() error // builds or finds it on the first call, and says why it cannot run here
	run     func(args []string) (result, error)
}

// programs returns every program by name. Binaries go in dir.
func programs(dir, releaseVersion string) map[string]program {
	all := publishers(dir)
	addMarkers(all, dir)
	add := func(name string, prepare func() error, command ...string) {
		all[name] = program{sync.OnceValue(prepare), func(args []string) (r result, err error) {
			text, err := output(nil, slices.Concat(command, args)...)
			if err != nil {
				return r, err
			}
			return r, json.Unmarshal(text, &r)
		}}
	}
	compiled := func(name string, build ...string) {
		binary := filepath.Join(dir, name)
		last := len(build) - 1
		add(name, succeeds(nil, slices.Concat(build[:last], []string{"-o", binary}, build[last:])...), binary)
	}
	python := func(name, module string) {
		add(name, succeeds(nil, "python3", "-c", "import "+module), "python3", peer(name))
	}
	compiled(vector, "go", "build", "./bench/ours")
	compiled(portable, "go", "build", "-tags", "purego", "./bench/ours")
	compiled("walk_limit.c", "gcc", "-O3", "-march=native", peer("walk_limit.c"))
	compiled("bfs_queue.cpp", "g++", "-O3", "-march=native", peer("bfs_queue.cpp"))
	python("walk_numba.py", "numba")
	python("board_numba.py", "numba")
	python("experiment_numba.py", "numba")
	python("walk_numpy.py", "numpy")
	python("bfs_scipy.py", "scipy")
	add("walk.R", succeeds(nil, "Rscript", "-e", "library(dplyr); library(tidyr)"), "Rscript", peer("walk.R"))
	binary := filepath.Join(dir, released)
	add(released, func() error { return buildRelease(releaseVersion, dir, binary) }, binary)
	return all
}

// succeeds returns a function that runs a command for its error alone.
func succeeds(env []string, command ...string) func() error {
	return func() error {
		_, err := output(env, command...)
		return err
	}
}

func peer(name string) string { return filepath.Join("bench", "peers", name) }

// output runs a command with more environment, and returns its standard output.
func output(env []string, command ...string) ([]byte, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), env...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	text, err := cmd.Output()
	if lines := strings.Split(strings.TrimSpace(stderr.String()), "\n"); err != nil && lines[0] != "" {
		return nil, fmt.Errorf("%s: %s", command[0], lines[len(lines)-1])
	}
	return text, err
}
