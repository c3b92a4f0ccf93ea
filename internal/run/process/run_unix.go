//go:build unix

package process

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"example.com/knightbook/internal/protocol/display"
)

// A run is one execution of a Command.
type run struct {
	Command
	abort chan struct{} // closed when err is set

	mu      sync.Mutex // held while reading text and while calling the Command's functions
	streams [2]*stream
	err     error // why the program must be stopped
	over    bool  // Run has returned
}

// Run runs a program to its end. The error is the one that Stream or Display
// returned, else the context's, else an *exec.ExitError for a failure.
// Children that a program leaves running after a normal end live until Close.
func (s *Supervisor) Run(ctx context.Context, c Command) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r := &run{Command: c, abort: make(chan struct{})}
	cmd := exec.Command(c.Path, c.Args...)
	cmd.Dir, cmd.Env = c.Dir, slices.Clone(c.Env)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if c.Stdin != "" {
		cmd.Stdin, cmd.WaitDelay = strings.NewReader(c.Stdin), time.Second
	}

	for i, name := range []string{"stdout", "stderr"} {
		st, err := newStream(name)
		if err != nil {
			return err
		}
		r.streams[i] = st
		defer st.writer.Close()
		go r.follow(st)
	}
	cmd.Stdout, cmd.Stderr = r.streams[0].writer, r.streams[1].writer

	finishDisplays := func() {}
	if c.Display != nil {
		p, err := s.newPipes()
		if err != nil {
			return err
		}
		defer p.close()
		cmd.Env = append(cmd.Env, display.PipeVariable+"="+p.in.Name(), display.BackPipeVariable+"="+p.back.Name())
		finishDisplays = r.serve(p)
	}

	err := cmd.Start()
	if err == nil {
		s.track(cmd.Process.Pid)
		err = r.wait(ctx, cmd)
		s.track()
	}
	finishDisplays()

	r.mu.Lock()
	defer r.mu.Unlock()
	r.drain()
	for _, st := range r.streams {
		r.send(st.name, st.partial)
	}
	r.over = true
	if r.err != nil {
		return r.err
	}
	return err
}

// wait waits for the program to end, and ends it early if it must.
func (r *run) wait(ctx context.Context, cmd *exec.Cmd) error {
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	case <-r.abort:
	}

	// Signals fail only for processes that have ended, which is the aim.
	pid := cmd.Process.Pid
	family := descendants(pid)
	if ctx.Err() != nil && r.Grace > 0 {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			_ = cmd.Process.Signal(syscall.SIGQUIT)
		} else {
			_ = syscall.Kill(-pid, syscall.SIGINT)
		}
		select {
		case err := <-ended:
			ended <- err
		case <-time.After(r.Grace):
		case <-r.abort:
		}
	}
	family = append(family, descendants(pid)...) // those born in the meantime
	_ = syscall.Kill(-pid, syscall.SIGKILL)
	_ = cmd.Process.Kill()
	for _, child := range family {
		_ = syscall.Kill(-child, syscall.SIGKILL) // its own group, if it has made one
		_ = syscall.Kill(child, syscall.SIGKILL)
	}
	<-ended
	return ctx.Err()
}

// fail stops the program if err is its first error. The caller holds r.mu.
func (r *run) fail(err error) {
	if err != nil && r.err == nil {
		r.err = err
		close(r.abort)
	}
}
