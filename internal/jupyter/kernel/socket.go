package kernel

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const (
	maxFrame     = 128 << 20 // bytes in one frame of a request
	maxBacklog   = 10_000    // messages that wait for one peer; further ones are dropped
	flushTimeout = time.Second
)

// A socket is the listening side of a ZeroMQ socket. It is built on zmq4.Conn
// rather than zmq4.Socket, which shakes hands with one peer at a time, lets a
// damaged frame panic in a goroutine of its own, and drops unsent messages
// when it is closed.
type socket struct {
	listener net.Listener
	kind     zmq4.SocketType
	receive  func(from *peer, frames [][]byte) // called in the order of each peer's messages

	mu      sync.Mutex
	peers   map[*peer]bool
	closed  bool
	writers sync.WaitGroup
}

// A peer is one client of a socket.
type peer struct {
	socket *socket
	name   string // the same on all the sockets of a client that names itself
	conn   net.Conn
	outbox chan [][]byte
}

func newSocket(l net.Listener, kind zmq4.SocketType, receive func(*peer, [][]byte)) *socket {
	return &socket{listener: l, kind: kind, receive: receive, peers: map[*peer]bool{}}
}

// accept serves clients until the socket is closed.
func (s *socket) accept() {
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			return
		}
		go s.serve(conn)
	}
}

func (s *socket) serve(conn net.Conn) {
	wire, err := handshake(conn, s.kind)
	if err != nil {
		conn.Close()
		return
	}
	p := &peer{socket: s, name: cmp.Or(wire.Peer.Meta["Identity"], rand.Text()), conn: conn, outbox: make(chan [][]byte, maxBacklog)}
	if !s.add(p, wire) {
		conn.Close()
		return
	}
	defer s.remove(p)
	for {
		msg, err := wire.RecvMsg()
		if err != nil {
			return
		}
		if msg.Type == zmq4.UsrMsg {
			s.receive(p, msg.Frames)
		}
	}
}

func handshake(conn net.Conn, kind zmq4.SocketType) (wire *zmq4.Conn, err error) {
	defer func() {
		// zmq4 slices the peer's metadata without checking its length.
		if r := recover(); r != nil {
			err = fmt.Errorf("damaged handshake: %v", r)
		}
	}()
	return zmq4.Open(limitFrames(conn), null.Security(), kind, nil, true, nil)
}

// add starts writing the peer's messages, unless the socket is closed.
func (s *socket) add(p *peer, wire *zmq4.Conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false
	}
	s.peers[p] = true
	s.writers.Go(func() {
		defer p.conn.Close()
		for frames := range p.outbox {
			if wire.SendMsg(zmq4.NewMsgFrom(frames...)) != nil {
				return
			}
		}
	})
	return true
}

func (s *socket) remove(p *peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dismiss(p)
}

// dismiss gives the peer a moment to take its last messages. The caller holds s.mu.
func (s *socket) dismiss(p *peer) {
	if s.peers[p] {
		delete(s.peers, p)
		close(p.outbox)
		_ = p.conn.SetWriteDeadline(time.Now().Add(flushTimeout))
	}
}

// broadcast sends a message to every peer. Subscribers filter by topic themselves.
func (s *socket) broadcast(frames [][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for p := range s.peers {
		p.offer(frames)
	}
}

// sendTo sends a message to the peer of that name, if it is still there.
func (s *socket) sendTo(name string, frames [][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for p := range s.peers {
		if p.name == name {
			p.offer(frames)
		}
	}
}

// send sends a message to the peer, if it is still there.
func (p *peer) send(frames [][]byte) {
	p.socket.mu.Lock()
	defer p.socket.mu.Unlock()
	if p.socket.peers[p] {
		p.offer(frames)
	}
}

// offer never waits: a client that has stopped reading must not stop the kernel.
func (p *peer) offer(frames [][]byte) {
	select {
	case p.outbox <- frames:
	default:
	}
}

// close delivers what was sent and hangs up.
func (s *socket) close() {
	s.listener.Close()
	s.mu.Lock()
	s.closed = true
	for p := range s.peers {
		s.dismiss(p)
	}
	s.mu.Unlock()
	s.writers.Wait()
}

// A limitedConn fails on reading a ZMTP frame that claims to be larger than
// maxFrame, since zmq4 would allocate whatever is claimed.
type limitedConn struct {
	net.Conn
	in   *bufio.Reader
	left int // bytes before the next frame begins
}

func limitFrames(conn net.Conn) net.Conn {
	const greetingSize = 64
	return &limitedConn{Conn: conn, in: bufio.NewReader(conn), left: greetingSize}
}

func (c *limitedConn) Read(p []byte) (n int, err error) {
	if c.left == 0 {
		if c.left, err = c.frameSize(); err != nil {
			return 0, err
		}
	}
	n, err = c.in.Read(p[:min(len(p), c.left)])
	c.left -= n
	return n, err
}

// frameSize looks at the next frame's header: a byte of flags, then the size
// of the body in one byte or, with the long flag, in eight.
func (c *limitedConn) frameSize() (int, error) {
	const longFlag = 2
	header, err := c.in.Peek(2)
	if err != nil {
		return 0, err
	}
	if header[0]&longFlag == 0 {
		return len(header) + int(header[1]), nil
	}
	if header, err = c.in.Peek(9); err != nil {
		return 0, err
	}
	size := binary.BigEndian.Uint64(header[1:])
	if size > maxFrame {
		return 0, fmt.Errorf("frame of %d bytes", size)
	}
	return len(header) + int(size), nil
}
