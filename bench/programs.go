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
)

// A result is one run, as every program prints it.
type result struct {
	Seconds float64
	Check   float64 // the answer, which shows that the work was the same
	Bytes   float64 // allocated in all; ours only
}

// A program is one of ours or a peer.
type program struct {
	name    string
	missing error // why it cannot run here
	run     func(args []string) (result, error)
}

// programs builds or finds every program. Binaries go in dir.
func programs(dir string) map[string]*program {
	all := map[string]*program{}
	add := func(name string, prepare []string, command ...string) {
		_, err := output(nil, prepare...)
		all[name] = &program{name, err, func(args []string) (r result, err error) {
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
		add(name, slices.Concat(build[:last], []string{"-o", binary}, build[last:]), binary)
	}
	python := func(name, module string) {
		add(name, []string{"python3", "-c", "import " + module}, "python3", peer(name))
	}
	compiled("knightlib", "go", "build", "./bench/ours")
	compiled("knightlib, portable", "go", "build", "-tags", "purego", "./bench/ours")
	compiled("walk_limit.c", "gcc", "-O3", "-march=native", peer("walk_limit.c"))
	compiled("bfs_queue.cpp", "g++", "-O3", "-march=native", peer("bfs_queue.cpp"))
	python("walk_numba.py", "numba")
	python("walk_numpy.py", "numpy")
	python("bfs_scipy.py", "scipy")
	add("walk.R", []string{"Rscript", "-e", "library(dplyr); library(tidyr)"}, "Rscript", peer("walk.R"))
	for _, p := range publishers(dir) {
		all[p.name] = p
	}
	return all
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
