package ssh

import (
	"context"
	"net"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	greeting = "SSH-2.0-snake"
	// Long enough to compare a fingerprint and to type a key's passphrase.
	loginTimeout = time.Minute
	// silenceLimit ends a connection that answers no probe or takes no output.
	silenceLimit = 30 * time.Second
	probeEvery   = time.Second
	maxScreenLag = 400 * time.Millisecond

	onlyAGame = "this server offers one game of snake per connection, and nothing else"
)

// A connection is one that has logged in.
type connection struct {
	*Server
	conn *ssh.ServerConn
	// lag is the smoothed round trip to the player's screen.
	lag atomic.Int64
}

// handle returns when the connection has had its one session, or has ended.
func (s *Server) handle(raw net.Conn) {
	defer func() {
		if fault := recover(); fault != nil {
			s.log.Error("an SSH session failed", "panic", fault, "stack", string(debug.Stack()))
		}
	}()
	// Until a game starts there is nothing to save, so stopping just hangs up.
	waiting, cancel := context.WithTimeout(s.stopping, loginTimeout)
	defer cancel()
	started := context.AfterFunc(waiting, func() { _ = raw.Close() })

	config := s.newLogin(waiting, raw.RemoteAddr()).config()
	rewound, kinds := previewOffer(raw)
	for _, signer := range s.hostKeysFor(kinds) {
		config.AddHostKey(signer)
	}
	conn, channels, requests, err := ssh.NewServerConn(rewound, config)
	if err != nil {
		s.log.Debug("an SSH login failed", "from", raw.RemoteAddr().String(), "error", err)
		return
	}
	go ssh.DiscardRequests(requests)
	offer, ok := <-firstSession(channels)
	if !ok {
		return
	}
	channel, channelRequests, err := offer.Accept()
	if err != nil {
		return
	}
	c := &connection{Server: s, conn: conn}
	if session := awaitStart(channel, channelRequests, c.hangUpOnPlayer); session != nil && started() {
		c.serve(session)
	}
	// Left to hang up first, ssh reads all that was sent and reports no error.
	defer time.AfterFunc(linger, c.hangUpOnPlayer).Stop()
	_ = conn.Wait()
}

func (c *connection) hangUpOnPlayer() { _ = c.conn.Close() }

// firstSession passes on one session, and rejects every other channel.
func firstSession(channels <-chan ssh.NewChannel) <-chan ssh.NewChannel {
	first := make(chan ssh.NewChannel, 1)
	go func() {
		defer close(first)
		taken := false
		for offer := range channels {
			if taken || offer.ChannelType() != "session" {
				_ = offer.Reject(ssh.Prohibited, onlyAGame)
				continue
			}
			taken = true
			first <- offer
		}
	}()
	return first
}

// probe measures the round trip until ctx ends, and hangs up on silence.
func (c *connection) probe(ctx context.Context) {
	for {
		sent, silence := time.Now(), time.AfterFunc(silenceLimit, c.hangUpOnPlayer)
		// Any answer will do, and every client refuses this request.
		_, _, err := c.conn.SendRequest("keepalive@openssh.com", true, nil)
		silence.Stop()
		if err != nil {
			return
		}
		c.noteRoundTrip(time.Since(sent))
		select {
		case <-ctx.Done():
			return
		case <-time.After(probeEvery):
		}
	}
}

func (c *connection) noteRoundTrip(sample time.Duration) {
	const weight = 8
	sample = min(sample, maxScreenLag)
	if lag := c.screenLag(); lag > 0 {
		sample = lag + (sample-lag)/weight
	}
	c.lag.Store(int64(sample))
}

func (c *connection) screenLag() time.Duration { return time.Duration(c.lag.Load()) }
