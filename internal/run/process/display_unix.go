//go:build unix

package process

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"example.com/knightbook/internal/protocol/display"
)

// pipes are the two FIFOs of one run. We hold both open for reading and
// writing, so that the program's opening them never blocks.
type pipes struct {
	in, back *os.File
	budget   int // bytes that the message being read may still take
}

func (s *Supervisor) newPipes() (*pipes, error) {
	s.mu.Lock()
	s.pipes++
	name := filepath.Join(s.dir, fmt.Sprint("pipe", s.pipes))
	s.mu.Unlock()

	in, err := newFIFO(name)
	if err != nil {
		return nil, err
	}
	back, err := newFIFO(name + "-back")
	if err != nil {
		in.Close()
		return nil, err
	}
	return &pipes{in: in, back: back}, nil
}

func newFIFO(path string) (*os.File, error) {
	if err := unix.Mkfifo(path, 0o600); err != nil {
		return nil, fmt.Errorf("making the display pipe: %w", err)
	}
	// os.OpenFile would keep a FIFO out of the poller on macOS.
	fd, err := unix.Open(path, unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("opening the display pipe: %w", err)
	}
	return os.NewFile(uintptr(fd), path), nil
}

func (p *pipes) close() {
	for _, f := range []*os.File{p.in, p.back} {
		f.Close()
		os.Remove(f.Name())
	}
}

// Read waits for data while the program runs. After that, which the deadline
// signals, it returns what is left in the pipe and then io.EOF.
func (p *pipes) Read(buf []byte) (int, error) {
	n, err := p.in.Read(buf)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		var raw syscall.RawConn
		if raw, err = p.in.SyscallConn(); err == nil {
			err = raw.Control(func(fd uintptr) { n, _ = readNow(fd, buf) })
		}
		if n <= 0 {
			return 0, io.EOF
		}
	}
	if p.budget -= n; p.budget < 0 {
		return 0, ErrTooLarge
	}
	return n, err
}

// serve handles the program's messages. Call finish when the program has ended.
func (r *run) serve(p *pipes) (finish func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		err := r.receive(p)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.drain()
		r.fail(err)
	}()
	return func() {
		if p.in.SetDeadline(time.Now()) != nil || p.back.SetDeadline(time.Now()) != nil {
			p.close()
		}
		<-done
	}
}

func (r *run) receive(p *pipes) error {
	if err := display.Register(); err != nil {
		return err
	}
	messages, replies := gob.NewDecoder(p), gob.NewEncoder(p.back)
	for {
		var m display.Message
		p.budget = r.MaxMessage
		switch err := messages.Decode(&m); {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return nil
		case errors.Is(err, ErrTooLarge):
			return err
		case err != nil && strings.Contains(err.Error(), display.GoNBTypes):
			return ErrInteractive // all of the protocol's other types serve those
		case err != nil:
			return fmt.Errorf("a display could not be read: %w", err)
		}

		comm, isComm := m.Data[display.CommMIME].(display.CommValue)
		if isComm && comm.Address != display.SyncAddress {
			return ErrInteractive
		}
		if err := r.deliver(m, !isComm); err != nil {
			return err
		}
		if isComm {
			// This fails only if the program has ended without waiting.
			_ = replies.Encode(display.CommValue{Address: display.AckAddress, Value: comm.Value})
		}
	}
}

// deliver passes on the text so far, and then the message if it is a display.
func (r *run) deliver(m display.Message, isDisplay bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.drain()
	if isDisplay && r.err == nil {
		r.fail(r.Display(m))
	}
	return r.err
}
