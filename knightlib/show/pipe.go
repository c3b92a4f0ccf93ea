package show

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

const (
	mimeText     = "text/plain"
	mimeHTML     = "text/html"
	mimeMarkdown = "text/markdown"
	mimeSetup    = "application/vnd.knightbook.setup"    // marks the output that loads the figures' script
	mimeProgress = "application/vnd.knightbook.progress" // marks a progress bar
	mimeComm     = "gonb/comm_value"

	commName    = "github.com/janpfeifer/gonb/gonbui/protocol.CommValue"
	syncAddress = "#gonbui/sync"
	ackAddress  = "#gonbui/sync_ack"

	runnerVariable = "KNIGHTBOOK_CELL"

	// settle lets the kernel read what was printed before a display, as GoNB
	// does not order standard output against the pipe. Knightbook's runner
	// does, and is known by runnerVariable.
	settle = 5 * time.Millisecond
	// patience bounds the wait for a kernel that does not acknowledge.
	patience = 5 * time.Second
)

// A message is one display on GoNB's pipe. A DisplayID that was used before
// updates that display.
type message struct {
	Data      map[string]any
	Metadata  map[string]any
	DisplayID string
}

// A commValue asks for an acknowledgement, or gives one.
type commValue struct {
	Address string
	Value   any
}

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
	if os.Getenv(runnerVariable) == "" {
		p.pause = settle
	}
	return p
}

// notebook returns the pipe, or nil outside a notebook. The kernel reads one
// gob stream from each program, so the pipe is opened once and never closed.
var notebook = sync.OnceValues(func() (*pipe, error) {
	path := os.Getenv("GONB_PIPE")
	if path == "" {
		return nil, nil
	}
	if err := register(); err != nil {
		return nil, err
	}
	out, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the notebook: %w", err)
	}
	p := newPipe(out)
	if back := os.Getenv("GONB_PIPE_BACK"); back != "" {
		acks := make(chan int, 1)
		p.acks = acks
		go readAcks(back, acks)
	}
	return p, nil
})

// register gives commValue the name by which the kernel knows it. That panics
// if GoNB's own package has taken the name.
func register() (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("a cell cannot display through both show and gonbui: pass the figure's HTML to gonbui.DisplayHTML")
		}
	}()
	gob.RegisterName(commName, commValue{})
	return nil
}

func readAcks(path string, acks chan<- int) {
	defer close(acks)
	back, err := os.Open(path)
	if err != nil {
		return
	}
	defer back.Close()
	decodeAcks(back, acks)
}

func decodeAcks(r io.Reader, acks chan<- int) {
	for dec := gob.NewDecoder(r); ; {
		var v commValue
		if dec.Decode(&v) != nil {
			return
		}
		if n, ok := v.Value.(int); ok && v.Address == ackAddress {
			acks <- n
		}
	}
}

// send writes a display and waits until the kernel has it, so that it is not
// lost if the program ends, nor overtaken by what is printed next.
func (p *pipe) send(data map[string]any, id string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	time.Sleep(p.pause)
	err := p.enc.Encode(message{Data: data, DisplayID: id})
	if err == nil && p.acks != nil {
		p.sent++
		err = p.enc.Encode(message{Data: map[string]any{mimeComm: commValue{syncAddress, p.sent}}})
	}
	if err != nil {
		return fmt.Errorf("cannot reach the notebook: %w", err)
	}
	for timeout := time.After(patience); p.acks != nil; {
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
