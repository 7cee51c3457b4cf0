package discord

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// Why a connection ended, besides close frames and network errors.
var (
	errAskedToReconnect = errors.New("discord asked for a new connection")
	errSessionInvalid   = errors.New("discord declared the session invalid")
	errHandshakeTimeout = errors.New("the handshake timed out")
	errNoHeartbeatAck   = errors.New("heartbeats went unanswered")
	errBadFrame         = errors.New("the gateway sent a malformed frame")
)

// Gateway opcodes.
const (
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// The first byte of a WebSocket frame (RFC 6455, section 5.2).
const (
	finalBit   = 0x80
	controlBit = 0x08
	textFrame  = finalBit | websocket.TextMessage
	closeFrame = finalBit | websocket.CloseMessage
)

const (
	socketBuffer = 16 << 10
	// Control messages are far shorter than this, and clicks far longer.
	maxInspectedBytes = 400
	maxFrameBytes     = 64 << 20
	// discordgo's Open reads this many messages with its lock held.
	handshakeMessages = 2
	heartbeatGrace    = 2 * time.Second
)

// socket is the connection under discordgo. It keeps from discordgo all that
// discordgo gets wrong, and ends with the cause instead:
//
//   - op 7 or 11 during the handshake, on which it deadlocks;
//   - op 9, on which it identifies at once, outside any pace or budget;
//   - close frames, whose code it drops.
//
// It also withholds discordgo's own close frame, which would forfeit the resume.
// Every failure reaches discordgo as a failed read, so it cleans up only once.
//
// Interactions are delivered from here, and discordgo gets only their sequence
// numbers. They keep their order, as it handles each event before it reads on.
type socket struct {
	net.Conn // nil until dialed

	ctx     context.Context // ends with the connection, and carries the cause
	end     context.CancelCauseFunc
	greeted atomic.Bool // whether discordgo got the hello, and so sent the token

	// Only the reading goroutine uses these.
	deliver   func(*wireInteraction)
	in        *bufio.Reader
	upgraded  bool // whether the HTTP response has passed
	pending   int  // bytes that discordgo may read before the next look
	messages  int
	heartbeat time.Duration
}

func newSocket(ctx context.Context, deliver func(*wireInteraction)) *socket {
	s := &socket{deliver: deliver}
	s.ctx, s.end = context.WithCancelCause(ctx)
	return s
}

func (s *socket) dialer() *websocket.Dialer {
	type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)
	through := func(dial dialFunc) dialFunc {
		return func(_ context.Context, network, address string) (net.Conn, error) {
			conn, err := dial(s.ctx, network, address)
			if err != nil {
				return nil, err
			}
			s.attach(conn)
			return s, nil
		}
	}
	// TLS is done here because the socket has to sit above it.
	return &websocket.Dialer{
		NetDialContext:    through(new(net.Dialer).DialContext),
		NetDialTLSContext: through(new(tls.Dialer).DialContext),
	}
}

func (s *socket) attach(conn net.Conn) {
	s.Conn, s.in = conn, bufio.NewReaderSize(conn, socketBuffer)
	context.AfterFunc(s.ctx, func() { _ = conn.Close() })
}

// release ends the connection and waits until it is closed.
func (s *socket) release() {
	s.end(net.ErrClosed)
	if s.Conn != nil {
		_ = s.Close()
	}
}

func (s *socket) Write(data []byte) (int, error) {
	if len(data) > 0 && data[0] == closeFrame {
		// With the socket alive, discordgo closes for only one reason.
		s.end(errNoHeartbeatAck)
	} else if _, err := s.Conn.Write(data); err != nil {
		// The read fails too, but may first find a close frame that tells why.
		_ = s.SetReadDeadline(time.Now().Add(heartbeatGrace))
	}
	return len(data), nil
}

func (s *socket) Read(into []byte) (n int, err error) {
	for err = s.ctx.Err(); err == nil && s.pending == 0; {
		s.pending, err = s.admit()
	}
	if err == nil {
		n, err = s.in.Read(into[:min(len(into), s.pending)])
		s.pending -= n
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = errNoHeartbeatAck
	}
	if err != nil {
		s.end(err)
	}
	return n, err
}

// admit looks at what comes next, and returns how many bytes of it may pass.
func (s *socket) admit() (int, error) {
	if !s.upgraded {
		return s.admitResponse()
	}
	first, header, length, err := s.peekHeader()
	if err != nil {
		return 0, err
	}
	size := header + length
	mayBeControl := length <= maxInspectedBytes || (s.messages == 0 && size <= socketBuffer) // a hello can be long
	if !mayBeControl && first == textFrame && size <= socketBuffer {
		frame, err := s.in.Peek(size)
		if err != nil {
			return 0, err
		}
		if wire, sequence := interactionIn(frame[header:]); wire != nil {
			s.deliver(wire)
			size = s.leaveSequence(frame, sequence)
		}
	}
	if mayBeControl && (first == closeFrame || first == textFrame) {
		frame, err := s.in.Peek(size)
		if err != nil {
			return 0, err
		}
		if first == closeFrame {
			return 0, closeError(frame[header:])
		}
		if pass, err := s.inspect(frame[header:]); !pass {
			_, _ = s.in.Discard(size) // cannot fail after the Peek
			return 0, err
		}
	}
	if first&finalBit != 0 && first&controlBit == 0 {
		s.messages++
	}
	return size, nil
}

// leaveSequence turns a long frame, in the buffer, into an event that discordgo
// only counts, and returns its size.
func (s *socket) leaveSequence(frame []byte, sequence int64) int {
	event := fmt.Appendf(nil, `{"op":0,"s":%d,"t":"DELIVERED"}`, sequence)
	short := append([]byte{textFrame, byte(len(event))}, event...)
	spare := len(frame) - len(short)
	copy(frame[spare:], short)
	_, _ = s.in.Discard(spare) // cannot fail after the Peek
	return len(short)
}

// admitResponse passes the HTTP response that comes before the frames.
func (s *socket) admitResponse() (int, error) {
	for size := 1; ; size++ {
		head, err := s.in.Peek(size)
		if err != nil {
			return 0, err
		}
		if s.upgraded = bytes.HasSuffix(head, []byte("\r\n\r\n")); s.upgraded {
			if status, _, _ := bytes.Cut(head, []byte("\r\n")); !bytes.Contains(status, []byte(" 101")) {
				return 0, errors.New("the gateway answered " + string(status))
			}
			return size, nil
		}
	}
}

func (s *socket) peekHeader() (first byte, header, length int, err error) {
	start, err := s.in.Peek(2)
	if err != nil {
		return 0, 0, 0, err
	}
	first, header = start[0], 2
	switch short := start[1]; {
	case short < 126:
		return first, header, int(short), nil
	case short == 126:
		header += 2
	case short == 127:
		header += 8
	default: // only clients mask their frames
		return 0, 0, 0, errBadFrame
	}
	whole, err := s.in.Peek(header)
	if err != nil {
		return 0, 0, 0, err
	}
	for _, b := range whole[2:] {
		if length = length<<8 | int(b); length > maxFrameBytes {
			return 0, 0, 0, errBadFrame
		}
	}
	return first, header, length, nil
}

// inspect acts on a short gateway message, and says whether discordgo gets it.
func (s *socket) inspect(text []byte) (pass bool, err error) {
	var message *struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	if json.Unmarshal(text, &message) != nil || message == nil {
		return false, errBadFrame
	}
	switch message.Op {
	case opReconnect:
		return false, errAskedToReconnect
	case opInvalidSession:
		if mayResume := string(message.Data) == "true"; mayResume {
			return false, errAskedToReconnect
		}
		return false, errSessionInvalid
	case opHello:
		var hello struct {
			IntervalMS int32 `json:"heartbeat_interval"`
		}
		// discordgo would panic on an interval that is not positive.
		if json.Unmarshal(message.Data, &hello) != nil || hello.IntervalMS <= 0 {
			return false, errBadFrame
		}
		s.heartbeat = time.Duration(hello.IntervalMS) * time.Millisecond
		s.greeted.Store(true)
		s.expectAck()
	case opHeartbeatAck:
		if s.messages < handshakeMessages {
			return false, nil
		}
		s.expectAck()
	}
	return true, nil
}

// expectAck finds a dead connection after two heartbeats; discordgo takes five.
func (s *socket) expectAck() {
	_ = s.SetReadDeadline(time.Now().Add(2*s.heartbeat + heartbeatGrace)) // fails only once closed
}

func closeError(payload []byte) error {
	if len(payload) < 2 {
		return &websocket.CloseError{Code: websocket.CloseNoStatusReceived}
	}
	return &websocket.CloseError{Code: int(binary.BigEndian.Uint16(payload)), Text: string(payload[2:])}
}
