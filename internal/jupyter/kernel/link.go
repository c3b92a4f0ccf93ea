package kernel

import (
	"context"
	"net"
	"strconv"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

// dialPause is the time between two attempts to reach a kernel that is starting.
const dialPause = 20 * time.Millisecond

// A link is the client's side of a ZeroMQ socket.
type link struct {
	mu   sync.Mutex // held while sending
	wire *zmq4.Conn
}

// dial connects to a port as soon as it is open, and passes on each message that comes from it.
// The link ends when the other side does.
func dial(ctx context.Context, ip string, port int, kind zmq4.SocketType, receive func(frames [][]byte)) (*link, error) {
	var conn net.Conn
	for conn == nil {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(dialPause):
			conn, _ = net.Dial("tcp", net.JoinHostPort(ip, strconv.Itoa(port)))
		}
	}
	// A kernel sends a prompt to the client that has the name of the one that runs the cell.
	wire, err := zmq4.Open(conn, null.Security(), kind, zmq4.SocketIdentity("knightbook"), false, nil)
	if err != nil {
		conn.Close()
		return nil, err
	}
	l := &link{wire: wire}
	if kind == zmq4.Sub {
		const subscribe = 1
		l.send([][]byte{{subscribe}})
	}
	go func() {
		defer conn.Close()
		for {
			msg, err := wire.RecvMsg()
			if err != nil {
				return
			}
			if msg.Type == zmq4.UsrMsg {
				receive(msg.Frames)
			}
		}
	}()
	return l, nil
}

func (l *link) send(frames [][]byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.wire.SendMsg(zmq4.NewMsgFrom(frames...)) // it fails only once the other side has ended, which is noticed elsewhere
}
