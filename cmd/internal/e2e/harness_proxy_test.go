package e2e

import (
	"bytes"
	"math/rand/v2"
	"net"
	"sync"
	"testing"
	"time"
)

// A proxy is a bad network in front of a TCP server.
type proxy struct {
	site
	Address string

	mu            sync.Mutex
	changed       *sync.Cond
	delay, jitter time.Duration
	stalled, cut  bool
	conns         []net.Conn
}

// startProxy passes connections on to target, a host:port, at first unharmed.
func startProxy(t testing.TB, target string) *proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	p := &proxy{site: siteAt(t, "http://"+address), Address: address}
	p.changed = sync.NewCond(&p.mu)
	t.Cleanup(func() {
		listener.Close()
		p.Cut()
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go p.connect(near, target)
		}
	}()
	return p
}

// Delay holds data for oneWay ± jitter in each direction, keeping its order.
func (p *proxy) Delay(oneWay, jitter time.Duration) {
	p.change(func() { p.delay, p.jitter = oneWay, jitter })
}

// Stall passes nothing on, but keeps connections open, until Restore.
func (p *proxy) Stall() { p.change(func() { p.stalled = true }) }

// Cut closes every connection, and each new one, until Restore.
func (p *proxy) Cut() {
	p.change(func() {
		for _, conn := range p.conns {
			conn.Close()
		}
		p.conns, p.cut, p.stalled = nil, true, false
	})
}

// Restore ends a Stall or a Cut.
func (p *proxy) Restore() { p.change(func() { p.stalled, p.cut = false, false }) }

func (p *proxy) change(apply func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	apply()
	p.changed.Broadcast()
}

func (p *proxy) connect(near net.Conn, target string) {
	defer near.Close()
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	p.mu.Lock()
	cut := p.cut
	p.conns = append(p.conns, near, far)
	p.mu.Unlock()
	if !cut {
		var directions sync.WaitGroup
		directions.Go(func() { p.carry(near, far) })
		directions.Go(func() { p.carry(far, near) })
		directions.Wait()
	}
}

func (p *proxy) carry(from, to net.Conn) {
	carryLate(from, to, p.latency, p.awaitFlow)
	p.awaitFlow()
	to.Close()
}

// carryLate passes on what from sends, in order, until it ends. Each read is
// held for a latency, and then for as long as awaitFlow blocks.
func carryLate(from, to net.Conn, latency func() time.Duration, awaitFlow func()) {
	type packet struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan packet, 4096)
	go func() {
		defer close(inFlight)
		buffer := make([]byte, 16<<10)
		for {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			inFlight <- packet{bytes.Clone(buffer[:n]), time.Now().Add(latency())}
		}
	}()
	for next := range inFlight {
		time.Sleep(time.Until(next.due))
		awaitFlow()
		if _, err := to.Write(next.data); err != nil {
			from.Close()
		}
	}
}

func (p *proxy) latency() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.delay - p.jitter + rand.N(2*p.jitter+1)
}

func (p *proxy) awaitFlow() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.stalled {
		p.changed.Wait()
	}
}
