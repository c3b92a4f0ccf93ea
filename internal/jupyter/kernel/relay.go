package kernel

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

const (
	// interruptAgain is the time between two requests to interrupt. GoNB heeds none while it compiles.
	interruptAgain = 200 * time.Millisecond

	// lastMessage is how long after its reply a silent GoNB counts as idle. It drops
	// what it cannot send at once, and that may be the message that says so.
	lastMessage = time.Second
)

// A relay carries messages between Jupyter's clients and GoNB. Both use one key, so
// what the kernel has no interest in goes through as it came.
type relay struct {
	kernel                *kernel
	shell, control, stdin *link
	ended                 chan struct{} // closed when GoNB has ended

	mu      sync.Mutex
	awaited *awaited
}

// An awaited is the request whose messages go to [relay.call].
type awaited struct {
	id       string
	messages chan *message
	over     chan struct{}
}

func newRelay(k *kernel) *relay { return &relay{kernel: k, ended: make(chan struct{})} }

func (r *relay) connect(ctx context.Context, conn Connection) (err error) {
	k := r.kernel
	back := func(to *socket) func(*message) {
		return func(m *message) {
			if len(m.route) > 0 {
				to.sendTo(string(m.route[0]), m.frames[1:])
			}
		}
	}
	for _, channel := range []struct {
		link    **link
		port    int
		kind    zmq4.SocketType
		receive func(*message)
	}{
		{new(*link), conn.IOPub, zmq4.Sub, r.unlessAwaited(func(m *message) {
			if m.parentClient != k.codec.session {
				k.iopub.broadcast(m.frames)
			}
		})},
		{&r.shell, conn.Shell, zmq4.Dealer, r.unlessAwaited(back(k.shell))},
		{&r.stdin, conn.Stdin, zmq4.Dealer, back(k.stdin)},
		{&r.control, conn.Control, zmq4.Dealer, func(*message) {}},
	} {
		receive := k.verified(func(from request) { channel.receive(from.message) })
		if *channel.link, err = dial(ctx, conn.IP, channel.port, channel.kind, func(frames [][]byte) { receive(nil, frames) }); err != nil {
			return err
		}
	}
	return nil
}

// routed returns a client's request for GoNB. It starts with the client's name, which GoNB's answers repeat.
func routed(r request) [][]byte { return slices.Concat([][]byte{[]byte(r.from.name)}, r.frames) }

// unlessAwaited returns a receiver that gives a message to the call that waits for it, or else to otherwise.
func (r *relay) unlessAwaited(otherwise func(*message)) func(*message) {
	return func(m *message) {
		r.mu.Lock()
		a := r.awaited
		r.mu.Unlock()
		if a == nil || a.id != m.parentID {
			otherwise(m)
			return
		}
		select {
		case a.messages <- m:
		case <-a.over:
		}
	}
}

// call sends an execute request, and hands heard all that GoNB publishes for it. It returns
// the reply, or nil if GoNB has ended. Cancelling ctx interrupts the cell.
func (r *relay) call(ctx context.Context, id string, frames [][]byte, heard func(*message)) (reply *message) {
	a := &awaited{id: id, messages: make(chan *message, maxBacklog), over: make(chan struct{})}
	r.await(a)
	defer r.await(nil)
	defer close(a.over)
	defer context.AfterFunc(ctx, func() { r.interrupt(a.over) })()

	r.shell.send(frames)
	for idle := false; reply == nil || !idle; {
		var silence <-chan time.Time
		if reply != nil {
			silence = time.After(lastMessage)
		}
		select {
		case m := <-a.messages:
			if m.kind == "execute_reply" {
				reply = m
				continue
			}
			idle = idle || isIdle(m)
			heard(m)
		case <-silence:
			return reply
		case <-r.ended:
			return nil
		}
	}
	return reply
}

func (r *relay) await(a *awaited) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.awaited = a
}

func isIdle(m *message) bool {
	var status struct {
		State string `json:"execution_state"`
	}
	return m.kind == "status" && json.Unmarshal(m.content, &status) == nil && status.State == "idle"
}

// interrupt asks GoNB to stop its cell, until that is over.
func (r *relay) interrupt(over <-chan struct{}) {
	for {
		r.order(r.control, "interrupt_request", object{})
		select {
		case <-over:
			return
		case <-time.After(interruptAgain):
		}
	}
}

// order sends a request of our own, whose answer nobody waits for.
func (r *relay) order(to *link, kind string, content object) {
	frames, _ := r.kernel.codec.encode(nil, nil, kind, content) // the content is plain
	to.send(frames)
}

// quietly runs special lines of our own, and returns their standard output. No client hears of it.
func (r *relay) quietly(ctx context.Context, code string, counts bool) (stdout string) {
	codec := r.kernel.codec
	frames, _ := codec.encode(nil, nil, "execute_request", object{"code": code, "silent": false, "store_history": counts}) // the content is plain
	sent, _ := codec.decode(frames)
	r.call(ctx, sent.id, frames, func(m *message) {
		var stream struct{ Name, Text string }
		if m.kind == "stream" && json.Unmarshal(m.content, &stream) == nil && stream.Name == "stdout" {
			stdout += stream.Text
		}
	})
	return stdout
}
