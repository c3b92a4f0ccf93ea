package kernel

import (
	"context"
	"errors"
	"os"
	"strconv"
	"syscall"
	"time"
)

const parentPoll = 250 * time.Millisecond

// watch turns signals into interrupts, and ends the kernel when Jupyter is gone.
func (k *kernel) watch(ctx context.Context, interrupts <-chan os.Signal) {
	orphaned := orphanTest()
	tick := time.NewTicker(parentPoll)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-interrupts:
			k.interrupt()
		case <-tick.C:
			if orphaned() {
				k.quit(nil)
			}
		}
	}
}

// orphanTest returns a function that reports whether the Jupyter that started
// the kernel has ended. Jupyter names itself in JPY_PARENT_PID, except for a
// kernel that is meant to outlive it.
func orphanTest() func() bool {
	pid, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	switch {
	case err != nil || pid <= 1:
		return func() bool { return false }
	case pid == os.Getppid():
		// This also notices a Jupyter that has died and not been waited for.
		return func() bool { return os.Getppid() != pid }
	}
	// A wrapper stands between Jupyter and the kernel.
	jupyter, err := os.FindProcess(pid)
	return func() bool {
		return err != nil || errors.Is(jupyter.Signal(syscall.Signal(0)), os.ErrProcessDone)
	}
}
