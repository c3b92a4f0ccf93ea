package kernel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"strings"
	"sync"

	"github.com/go-zeromq/zmq4"
)

// maxQueue is how many requests may wait for their turn before the kernel stops reading more.
const maxQueue = 4096

// Options describe where a kernel's cells run.
type Options struct {
	Dir     string    // the notebook's folder
	Root    string    // the Knightbook module that cells build against
	Version string    // Knightbook's
	Log     io.Writer // takes notes on messages that were dropped, and GoNB's log

	// GoNB, if set, is the command that would start GoNB on the connection's file.
	// GoNB then runs the cells, behind this kernel.
	GoNB []string
}

// A request is a message and the client that waits for its reply.
type request struct {
	*message
	from *peer
}

// An engine runs the cells, and knows what they have declared.
type engine interface {
	// execute runs a cell, and can be interrupted through ctx.
	execute(ctx context.Context, r request, count int, code string, out *figureSink) error

	// forward hands a request to the engine, which replies by itself, or reports that it cannot.
	forward(r request) bool

	memory
	Close() error
}

type kernel struct {
	version             string
	codec               codec
	log                 *log.Logger
	iopub, shell, stdin *socket
	quit                context.CancelCauseFunc
	queue               chan request // of the shell channel
	engine              engine

	// Only the goroutine that serves the shell channel uses these.
	count   int             // of the last cell that was run
	ran     map[string]bool // the ids and the sources of the cells that were run
	figures figures
	editor  *editor

	mu       sync.Mutex
	stopCell context.CancelFunc // of the latest cell; nil before the first
}

// Serve runs a kernel until it is asked to shut down, the Jupyter that started
// it dies, or ctx is cancelled. While it runs, SIGINT interrupts the current cell.
func Serve(ctx context.Context, conn Connection, opts Options) (err error) {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, quit := context.WithCancelCause(ctx)
	defer quit(nil)
	k := &kernel{
		version: opts.Version,
		codec:   newCodec(conn.Key),
		log:     log.New(opts.Log, "knightbook kernel: ", 0),
		quit:    quit,
		queue:   make(chan request, maxQueue),
		ran:     map[string]bool{},
		figures: figures{stops: map[string]context.CancelFunc{}},
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	background.Go(func() { k.watch(ctx, interrupts) })

	sockets, err := k.listen(ctx, conn)
	for _, s := range sockets {
		defer s.close()
	}
	if err != nil {
		return err
	}
	if opts.GoNB == nil {
		k.engine, err = startBuiltIn(opts)
	} else {
		k.engine, err = startGoNB(ctx, k, conn, opts)
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, k.engine.Close()) }()
	k.editor = newEditor(ctx, k.engine)
	defer k.editor.preparing.Wait()
	for _, s := range sockets {
		go s.accept()
	}

	k.publish(nil, "status", object{"execution_state": "starting"})
	for {
		select {
		case r := <-k.queue:
			k.serve(ctx, r)
		case <-ctx.Done():
			k.figures.drawing.Wait()
			if err := context.Cause(ctx); errors.Is(err, errGoNBEnded) {
				return err
			}
			return nil
		}
	}
}

// listen opens the five sockets, which accept no client yet. After an error it returns those that are open.
func (k *kernel) listen(ctx context.Context, conn Connection) (sockets []*socket, err error) {
	enqueue := func(r request) {
		// A widget's messages must reach it while its cell runs.
		if strings.HasPrefix(r.kind, "comm_") && k.engine.forward(r) {
			return
		}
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
		{conn.IOPub, zmq4.Pub, func(*peer, [][]byte) {}},
		{conn.Shell, zmq4.Router, k.verified(enqueue)},
		{conn.Stdin, zmq4.Router, k.verified(func(r request) { k.engine.forward(r) })},
		{conn.Control, zmq4.Router, k.verified(k.control)},
		{conn.Heartbeat, zmq4.Rep, (*peer).send},
	} {
		listener, err := conn.listen(channel.port)
		if err != nil {
			return sockets, err
		}
		sockets = append(sockets, newSocket(listener, channel.kind, channel.receive))
	}
	k.iopub, k.shell, k.stdin = sockets[0], sockets[1], sockets[2]
	return sockets, nil
}

// serve answers a request of the shell channel in its turn.
func (k *kernel) serve(ctx context.Context, r request) {
	switch {
	case r.kind == "execute_request":
		k.execute(ctx, r)
	case r.kind == "kernel_info_request" && k.engine.forward(r):
	case isForEditor(r):
		// GoNB's gopls knows more packages. But it is slower, and often fails in unfinished code or without an import.
		answer, err := guarded(func() (object, error) { return k.editor.answer(ctx, r) })
		if !isEmpty(answer) || !k.engine.forward(r) {
			k.answer(r, func() (object, error) { return answer, err })
		}
	default:
		k.answer(r, func() (object, error) { return k.anyChannel(r) })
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
