//go:build unix && !aix && !solaris

package site

import (
	"errors"
	"os"
	"syscall"
)

// lock waits until no other build is writing to dir. The system lifts the lock of
// a process that is killed. Where a folder cannot be locked, builds go ahead.
func lock(dir string) (unlock func()) {
	folder, err := os.Open(dir)
	if err != nil {
		return func() {}
	}
	for {
		if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX); !errors.Is(err, syscall.EINTR) {
			return func() { folder.Close() }
		}
	}
}
