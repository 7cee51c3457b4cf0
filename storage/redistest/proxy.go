package redistest

import (
	"bytes"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"twenty48/storage/redisconn"
)

// Proxy stands between clients and one standalone Redis, and misbehaves on
// request. Its methods are safe for concurrent use.
type Proxy struct {
	Address

	target   string
	listener net.Listener
	running  sync.WaitGroup

	mu         sync.Mutex
	resumed    *sync.Cond
	links      map[*link]struct{}
	cut, hung  bool
	delay      time.Duration
	distance   time.Duration
	traps      []*trap
	roundTrips int
}

// link is one client's connection and the proxy's connection to Redis for it.
type link struct {
	client, server net.Conn

	// Proxy.mu guards these.
	request []byte // What the client has sent since the last reply.
	sprung  *trap  // Set when the coming reply is to be dropped.
}

// trap waits for a request whose reply is to be dropped.
type trap struct {
	match   []byte
	dropped chan struct{}
}

// StartProxy starts a proxy to the Redis at addr, such as Server.Addr.
func StartProxy(tb testing.TB, addr string) *Proxy {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	p := &Proxy{
		Address:  Address{redisconn.Config{URL: "redis://" + listener.Addr().String()}},
		target:   addr,
		listener: listener,
		links:    map[*link]struct{}{},
	}
	p.resumed = sync.NewCond(&p.mu)
	p.running.Go(p.accept)
	tb.Cleanup(p.Close)
	return p
}

// Cut closes every connection, and new ones as they come, until Restore.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cut, p.hung = true, false
	for l := range p.links {
		l.close()
	}
	p.resumed.Broadcast()
}

// Hang keeps connections open and passes nothing, until Restore. What was held
// back is then delivered, so a write can land after its client gave up.
func (p *Proxy) Hang() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hung = true
}

// SetDistance makes every byte take oneWay to cross, in each direction. As on a
// long wire, any amount can be on its way at once. Restore does not undo it.
func (p *Proxy) SetDistance(oneWay time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.distance = oneWay
}

// Delay holds every piece of a reply back for d, one after another, until
// Restore. That is a slow Redis; for a distant one, see SetDistance.
func (p *Proxy) Delay(d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.delay = d
}

// Restore ends Cut, Hang and Delay.
func (p *Proxy) Restore() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cut, p.hung, p.delay = false, false, 0
	p.resumed.Broadcast()
}

// DropReply lets Redis run the next request that contains match, and closes the
// connection in place of the reply. The channel is closed at that moment.
// go-redis sends command names in lower case. A NOSCRIPT reply is passed on,
// since nothing ran, and the proxy keeps waiting.
func (p *Proxy) DropReply(match string) <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := &trap{match: []byte(match), dropped: make(chan struct{})}
	p.traps = append(p.traps, t)
	return t.dropped
}

// RoundTrips counts the requests so far. A pipeline is one, and the HELLO that
// opens a connection is none.
func (p *Proxy) RoundTrips() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.roundTrips
}

// Close stops the proxy. Tests need not call it.
func (p *Proxy) Close() {
	_ = p.listener.Close()
	p.Cut()
	p.running.Wait()
}

func (p *Proxy) accept() {
	for {
		client, err := p.listener.Accept()
		if err != nil {
			return
		}
		p.running.Go(func() { p.serve(client) })
	}
}

func (p *Proxy) serve(client net.Conn) {
	server, err := net.Dial("tcp", p.target)
	if err != nil {
		_ = client.Close()
		return
	}
	l := &link{client: client, server: server}
	p.enter(l)
	defer p.leave(l)
	var requests sync.WaitGroup
	requests.Go(func() { p.relay(l, client, server, p.passRequest) })
	p.relay(l, server, client, p.passReply)
	requests.Wait()
}

func (p *Proxy) enter(l *link) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.links[l] = struct{}{}
	if p.cut {
		l.close()
	}
}

func (p *Proxy) leave(l *link) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.links, l)
	if l.sprung != nil { // The link broke before there was a reply to drop.
		p.traps = append(p.traps, l.sprung)
	}
}

func (p *Proxy) passRequest(l *link, chunk []byte) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.hung {
		p.resumed.Wait()
	}
	if len(l.request) == 0 && !bytes.Contains(chunk, []byte("\r\n$5\r\nhello\r\n")) {
		p.roundTrips++
	}
	l.request = append(l.request, chunk...)
	i := slices.IndexFunc(p.traps, func(t *trap) bool { return bytes.Contains(l.request, t.match) })
	if i >= 0 && l.sprung == nil {
		l.sprung = p.traps[i]
		p.traps = slices.Delete(p.traps, i, i+1)
	}
	return true
}

func (p *Proxy) passReply(l *link, chunk []byte) bool {
	p.mu.Lock()
	for p.hung {
		p.resumed.Wait()
	}
	sprung, delay := l.sprung, p.delay
	l.request, l.sprung = l.request[:0], nil
	if sprung != nil && bytes.HasPrefix(chunk, []byte("-NOSCRIPT")) {
		p.traps, sprung = append(p.traps, sprung), nil
	}
	p.mu.Unlock()

	if sprung != nil {
		close(sprung.dropped)
		return false
	}
	time.Sleep(delay)
	return true
}

// delayedChunk is data that waits until its delay has passed.
type delayedChunk struct {
	chunk   []byte
	arrival time.Time
}

// maxDelayed is how many chunks can be on their way in one direction of a link.
const maxDelayed = 1024

// relay copies one direction until an end closes or pass refuses a chunk. What
// is on its way by then still arrives.
func (p *Proxy) relay(l *link, from, to net.Conn, pass func(*link, []byte) bool) {
	wire := make(chan delayedChunk, maxDelayed)
	p.running.Go(func() { l.deliver(wire, to) })
	defer close(wire)
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil || !pass(l, buffer[:n]) {
			return
		}
		wire <- delayedChunk{bytes.Clone(buffer[:n]), p.nextArrival()}
	}
}

func (p *Proxy) nextArrival() time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Now().Add(p.distance)
}

// deliver writes each delayedChunk when it is due, and closes the link after the last.
func (l *link) deliver(wire <-chan delayedChunk, to net.Conn) {
	defer l.close()
	for next := range wire {
		time.Sleep(time.Until(next.arrival))
		if _, err := to.Write(next.chunk); err != nil {
			l.close()
		}
	}
}

func (l *link) close() {
	_ = l.client.Close()
	_ = l.server.Close()
}
