//go:build unix

package sandbox

import "golang.org/x/sys/unix"

// reserve maps the space. Only pages that are used take memory, growing copies
// nothing, and all goes back to the system when the run ends.
func (m *memory) reserve(size int64) (err error) {
	m.space, err = unix.Mmap(-1, 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	return err
}

func (m *memory) release() { _ = unix.Munmap(m.space) }
