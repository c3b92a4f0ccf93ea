//go:build unix

package kernel

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"example.com/knightbook/internal/test/testenv"
)

const (
	testKey  = "a key"
	patience = 2 * time.Minute // for anything that should happen; no test measures time
)

// A received is a message from the kernel.
type received struct {
	kind, parent string
	content      object
}

// A client speaks to a kernel as Jupyter does, with none of the kernel's code.
type client struct {
	*testing.T
	conn            Connection
	shell, control  zmq4.Socket
	replies, events chan received
	served          chan error // the result of Serve
	sent            int
}

func freeConnection(t *testing.T) Connection {
	c := Connection{Transport: "tcp", IP: "127.0.0.1", Scheme: "hmac-sha256", Key: testKey}
	for _, port := range []*int{&c.Shell, &c.Control, &c.IOPub, &c.Stdin, &c.Heartbeat} {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer l.Close()
		*port = l.Addr().(*net.TCPAddr).Port
	}
	return c
}

// start runs a kernel for the length of the test, and connects to it.
func start(t *testing.T) *client { return startIn(t, t.TempDir(), nil) }

// startIn is start for a notebook's folder, and for the command of a kernel to run behind ours.
func startIn(t *testing.T, dir string, behind []string) *client {
	if testing.Short() {
		t.Skip("starts a kernel")
	}
	c := &client{T: t, conn: freeConnection(t), replies: make(chan received, 100), events: make(chan received, 1e5), served: make(chan error, 1)}
	opts := Options{Dir: dir, Root: testenv.Root(t), Log: io.Discard}
	if c.conn.path = "/nowhere/kernel-1.json"; behind != nil {
		opts.GoNB = append(behind, c.conn.path)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		c.served <- Serve(t.Context(), c.conn, opts)
	}()
	t.Cleanup(func() { <-ended })

	iopub := c.dial(zmq4.NewSub, c.conn.IOPub)
	if err := iopub.SetOption(zmq4.OptionSubscribe, ""); err != nil {
		t.Fatal(err)
	}
	c.shell, c.control = c.dial(zmq4.NewDealer, c.conn.Shell), c.dial(zmq4.NewDealer, c.conn.Control)
	go collect(iopub, c.events)
	go collect(c.shell, c.replies)
	go collect(c.control, c.replies)
	// What is published before the kernel has noted the subscriber is lost, so Jupyter too asks until it hears.
	for len(c.events) == 0 {
		c.ask(c.shell, "kernel_info_request", object{})
	}
	return c
}

func (c *client) dial(open func(context.Context, ...zmq4.Option) zmq4.Socket, port int) zmq4.Socket {
	s := open(c.Context(), zmq4.WithID(zmq4.SocketIdentity("the test")), zmq4.WithDialerRetry(10*time.Millisecond), zmq4.WithDialerMaxRetries(-1), zmq4.WithLogger(log.New(io.Discard, "", 0)))
	if err := s.Dial(fmt.Sprintf("tcp://127.0.0.1:%d", port)); err != nil {
		c.Fatal(err)
	}
	c.Cleanup(func() { s.Close() })
	return s
}

func signed(key string, parts ...string) [][]byte {
	mac := hmac.New(sha256.New, []byte(key))
	frames := [][]byte{[]byte("<IDS|MSG>"), nil}
	for _, part := range parts {
		mac.Write([]byte(part))
		frames = append(frames, []byte(part))
	}
	frames[1] = fmt.Appendf(nil, "%x", mac.Sum(nil))
	return frames
}

// collect passes on the messages that are rightly signed.
func collect(s zmq4.Socket, to chan<- received) {
	for {
		msg, err := s.Recv()
		if err != nil {
			return
		}
		f := msg.Frames[len(msg.Frames)-5:]
		var header, parent struct {
			ID   string `json:"msg_id"`
			Kind string `json:"msg_type"`
		}
		var content object
		if string(signed(testKey, string(f[1]), string(f[2]), string(f[3]), string(f[4]))[1]) == string(f[0]) &&
			json.Unmarshal(f[1], &header) == nil && json.Unmarshal(f[2], &parent) == nil && json.Unmarshal(f[4], &content) == nil {
			to <- received{header.Kind, parent.ID, content}
		}
	}
}

func (c *client) sendFrames(s zmq4.Socket, frames [][]byte) {
	if err := s.Send(zmq4.NewMsgFrom(frames...)); err != nil {
		c.Fatal(err)
	}
}

// send sends a request and returns its id.
func (c *client) send(s zmq4.Socket, kind string, content any) string {
	return c.sendWith(s, kind, content, "{}")
}

func (c *client) sendWith(s zmq4.Socket, kind string, content any, metadata string) string {
	c.sent++
	id := fmt.Sprint("request-", c.sent)
	body, _ := json.Marshal(content)
	c.sendFrames(s, signed(testKey, fmt.Sprintf(`{"msg_id": %q, "msg_type": %q}`, id, kind), "{}", metadata, string(body)))
	return id
}

// next returns the next message that follows from a request, and skips others.
func (c *client) next(from <-chan received, id string) received {
	c.Helper()
	for timeout := time.After(patience); ; {
		select {
		case msg := <-from:
			if msg.parent == id {
				return msg
			}
		case <-timeout:
			c.Fatalf("nothing follows from %s", id)
		}
	}
}

// ask sends a request and returns the content of the reply.
func (c *client) ask(s zmq4.Socket, kind string, content any) object {
	c.Helper()
	reply := c.next(c.replies, c.send(s, kind, content))
	if want := strings.Replace(kind, "_request", "_reply", 1); reply.kind != want {
		c.Fatalf("got %s, want %s", reply.kind, want)
	}
	return reply.content
}

// A result is all that followed from a request.
type result struct {
	reply  object
	events []received
}

// wait collects what follows from a request until the kernel is idle.
func (c *client) wait(id string) result {
	c.Helper()
	var r result
	for {
		e := c.next(c.events, id)
		if r.events = append(r.events, e); e.content["execution_state"] == "idle" {
			r.reply = c.next(c.replies, id).content
			return r
		}
	}
}

func (c *client) submit(code string) string {
	return c.send(c.shell, "execute_request", executeRequest(code))
}

func executeRequest(code string) object {
	return object{"code": code, "silent": false, "store_history": true}
}

func (c *client) run(code string) result {
	c.Helper()
	return c.wait(c.submit(code))
}

// works fails the test unless the kernel can still run a cell.
func (c *client) works() {
	c.Helper()
	if r := c.run("%%\nfmt.Print(6 * 7)"); r.reply["status"] != "ok" || r.text() != "42" {
		c.Errorf("the next cell gave %q and %v", r.text(), r.reply)
	}
}

// kinds lists the kinds of the events.
func (r result) kinds() string {
	var kinds []string
	for _, e := range r.events {
		kinds = append(kinds, e.kind)
	}
	return strings.Join(kinds, " ")
}

// text returns the streams and the tracebacks, as a reader sees them.
func (r result) text() string {
	var b strings.Builder
	for _, e := range r.events {
		switch e.kind {
		case "stream":
			fmt.Fprint(&b, e.content["text"])
		case "error":
			fmt.Fprintln(&b, e.content["traceback"].([]any)...)
		}
	}
	return b.String()
}
