//go:build !wasm

package show

import (
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"example.com/knightbook/internal/protocol/display"
)

const (
	// gonbPause lets GoNB read what was printed before a display, as it does not
	// order standard output against the pipe. Knightbook's runner does.
	gonbPause = 5 * time.Millisecond
	// ackTimeout bounds the wait for a kernel that does not acknowledge.
	ackTimeout = 5 * time.Second
)

// A pipe is the program's one connection to the kernel.
type pipe struct {
	mu    sync.Mutex
	enc   *gob.Encoder
	acks  <-chan int // nil if the kernel does not acknowledge
	sent  int
	pause time.Duration // before each display
}

func newPipe(out io.Writer) *pipe {
	p := &pipe{enc: gob.NewEncoder(out)}
	if os.Getenv(display.CellVariable) == "" {
		p.pause = gonbPause
	}
	return p
}

// connect opens the kernel's pipe, and never closes it: the kernel reads one
// gob stream from each program.
func connect() (transport, error) {
	path := os.Getenv(display.PipeVariable)
	if path == "" {
		return nil, nil
	}
	if err := display.Register(); err != nil {
		return nil, err
	}
	out, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the notebook: %w", err)
	}
	p := newPipe(out)
	if back := os.Getenv(display.BackPipeVariable); back != "" {
		acks := make(chan int, 1)
		p.acks = acks
		go readAcks(back, acks)
	}
	return p.send, nil
}

func readAcks(path string, acks chan<- int) {
	defer close(acks)
	back, err := os.Open(path)
	if err != nil {
		return
	}
	defer back.Close()
	for dec := gob.NewDecoder(back); ; {
		var v display.CommValue
		if dec.Decode(&v) != nil {
			return
		}
		if n, ok := v.Value.(int); ok && v.Address == display.AckAddress {
			acks <- n
		}
	}
}

// send writes a display and waits until the kernel has it, so that it is not
// lost if the program ends, nor overtaken by what is printed next.
func (p *pipe) send(m display.Message) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	time.Sleep(p.pause)
	err := p.enc.Encode(m)
	if err == nil && p.acks != nil {
		p.sent++
		request := display.CommValue{Address: display.SyncAddress, Value: p.sent}
		err = p.enc.Encode(display.Message{Data: map[string]any{display.CommMIME: request}})
	}
	if err != nil {
		return fmt.Errorf("cannot reach the notebook: %w", err)
	}
	for timeout := time.After(ackTimeout); p.acks != nil; {
		select {
		case n, open := <-p.acks:
			if !open {
				p.acks = nil
			} else if n == p.sent {
				return nil
			}
		case <-timeout:
			p.acks = nil
		}
	}
	return nil
}
