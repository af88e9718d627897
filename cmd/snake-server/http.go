package main

import (
	"container/list"
	"context"
	"crypto/tls"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// None of these limits applies to a websocket once it is open.
const (
	headerTimeout  = 10 * time.Second
	requestTimeout = 30 * time.Second
	answerTimeout  = 2 * time.Minute // a long replay over a slow link
	idleTimeout    = 75 * time.Second
	maxHeaderBytes = 32 << 10 // room for the cookies of a shared domain
	maxPlainConns  = 2048

	// An answer that is under way gets this long when the server stops.
	finishTimeout = time.Second
)

func newHTTPServer(handler http.Handler, logger *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      answerTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnState:         newPlainConns(maxPlainConns).track,
		ErrorLog:          log.New(httpLog{logger}, "", 0),
	}
}

func stopHTTP(server *http.Server) {
	if stopWithin(finishTimeout, server.Shutdown) != nil {
		server.Close()
	}
}

// plainConns bounds the connections that are not websockets. When there are
// too many it closes the one that has been quiet longest, not the newcomer, so
// that connections which never send a request can't lock players out.
type plainConns struct {
	limit int

	mu         sync.Mutex
	byActivity list.List // of net.Conn, the stalest first
	places     map[net.Conn]*list.Element
}

func newPlainConns(limit int) *plainConns {
	return &plainConns{limit: limit, places: map[net.Conn]*list.Element{}}
}

func (p *plainConns) track(conn net.Conn, state http.ConnState) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.forget(conn)
	if state == http.StateHijacked || state == http.StateClosed {
		return
	}
	p.places[conn] = p.byActivity.PushBack(conn)
	if len(p.places) > p.limit {
		stalest := p.byActivity.Front().Value.(net.Conn)
		p.forget(stalest)
		if secure, ok := stalest.(*tls.Conn); ok {
			stalest = secure.NetConn() // TLS would wait to say goodbye
		}
		stalest.Close()
	}
}

func (p *plainConns) forget(conn net.Conn) {
	if place, ok := p.places[conn]; ok {
		p.byActivity.Remove(place)
		delete(p.places, conn)
	}
}

// httpLog passes net/http's complaints to the structured log.
type httpLog struct{ logger *slog.Logger }

func (h httpLog) Write(line []byte) (int, error) {
	level := slog.LevelError
	if strings.Contains(string(line), "TLS handshake error") {
		level = slog.LevelDebug // every port scanner causes one
	}
	h.logger.Log(context.Background(), level, "http server", "error", trimmed(line))
	return len(line), nil
}
