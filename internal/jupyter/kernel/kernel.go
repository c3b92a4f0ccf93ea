package kernel

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"strings"
	"sync"

	"github.com/go-zeromq/zmq4"

	"example.com/knightbook/internal/jupyter/kernel/assist"
	"example.com/knightbook/internal/run"
)

// maxQueue is how many requests may wait for their turn before the kernel stops reading more.
const maxQueue = 4096

// Options describe where a kernel's cells run.
type Options struct {
	Dir     string    // the notebook's folder
	Root    string    // the Knightbook module that cells build against
	Version string    // Knightbook's
	Log     io.Writer // takes notes on messages that were dropped
}

// A request is a message and the client that waits for its reply.
type request struct {
	*message
	from *peer
}

type kernel struct {
	version   string
	codec     codec
	log       *log.Logger
	iopub     *socket
	quit      context.CancelFunc
	queue     chan request // of the shell channel
	assistant assist.Assistant

	// Only the goroutine that serves the shell channel uses these.
	session *run.Session
	count   int // of the last cell that was run
	figures figures

	mu       sync.Mutex
	stopCell context.CancelFunc // of the latest cell; nil before the first
}

// Serve runs a kernel until it is asked to shut down, the Jupyter that started
// it dies, or ctx is cancelled. While it runs, SIGINT interrupts the current cell.
func Serve(ctx context.Context, conn Connection, opts Options) error {
	session, err := run.New(run.Options{Dir: opts.Dir, Root: opts.Root})
	if err != nil {
		return err
	}
	defer session.Close()
	var background sync.WaitGroup
	defer background.Wait()
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	k := &kernel{
		version: opts.Version,
		codec:   newCodec(conn.Key),
		log:     log.New(opts.Log, "knightbook kernel: ", 0),
		session: session,
		quit:    quit,
		queue:   make(chan request, maxQueue),
		figures: figures{stops: map[string]context.CancelFunc{}},
	}

	ignore := func(*peer, [][]byte) {}
	enqueue := func(r request) {
		select {
		case k.queue <- r:
		case <-ctx.Done():
		}
	}
	for _, channel := range []struct {
		port    int
		kind    zmq4.SocketType
		receive func(*peer, [][]byte)
	}{
		{conn.IOPub, zmq4.Pub, ignore}, // first, as the others publish on it
		{conn.Shell, zmq4.Router, k.verified(enqueue)},
		{conn.Control, zmq4.Router, k.verified(k.control)},
		{conn.Stdin, zmq4.Router, ignore},
		{conn.Heartbeat, zmq4.Rep, (*peer).send},
	} {
		listener, err := conn.listen(channel.port)
		if err != nil {
			return err
		}
		s := newSocket(listener, channel.kind, channel.receive)
		defer s.close()
		if channel.kind == zmq4.Pub {
			k.iopub = s
		}
		go s.accept()
	}

	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	background.Go(func() { k.watch(ctx, interrupts) })
	fresh := k.assistContext()
	background.Go(func() { k.assistant.Prepare(ctx, fresh) })

	k.publish(nil, "status", object{"execution_state": "starting"})
	for {
		select {
		case r := <-k.queue:
			k.shell(ctx, r)
		case <-ctx.Done():
			k.figures.drawing.Wait()
			return nil
		}
	}
}

// verified passes on the messages that are whole and rightly signed.
func (k *kernel) verified(handle func(request)) func(*peer, [][]byte) {
	return func(from *peer, frames [][]byte) {
		msg, err := k.codec.decode(frames)
		if err != nil {
			k.log.Printf("dropped a message: %v", err)
			return
		}
		handle(request{msg, from})
	}
}

// interrupt stops the cell that is running, if there is one.
func (k *kernel) interrupt() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.stopCell != nil {
		k.stopCell()
	}
}

// publish tells every client of something that follows from parent.
func (k *kernel) publish(parent *message, kind string, content object) {
	frames, err := k.codec.encode([][]byte{[]byte(kind)}, parent, kind, content)
	if err != nil {
		k.log.Printf("cannot send %s: %v", kind, err)
		return
	}
	k.iopub.broadcast(frames)
}

// answer replies to a request with what handle returns, unless that is nil.
// The kernel is busy from before the one until after the other.
func (k *kernel) answer(r request, handle func() (object, error)) {
	k.publish(r.message, "status", object{"execution_state": "busy"})
	defer k.publish(r.message, "status", object{"execution_state": "idle"})
	content, err := guarded(handle)
	if err != nil {
		k.log.Printf("%s: %v", r.kind, err)
		content = failure("BadRequest", err.Error())
	}
	name, isRequest := strings.CutSuffix(r.kind, "_request")
	if content == nil || !isRequest {
		return
	}
	if content["status"] == nil {
		content["status"] = "ok"
	}
	frames, err := k.codec.encode(r.route, r.message, name+"_reply", content)
	if err != nil {
		k.log.Printf("cannot answer %s: %v", r.kind, err)
		return
	}
	r.from.send(frames)
}

// guarded keeps a fault in one request from costing the user their session.
func guarded(handle func() (object, error)) (content object, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	return handle()
}

// failure returns the content of an error reply. Jupyter shows only the traceback.
func failure(name, value string, traceback ...string) object {
	if len(traceback) == 0 {
		traceback = []string{value}
	}
	return object{"status": "error", "ename": name, "evalue": value, "traceback": traceback}
}
