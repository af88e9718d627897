package main

import (
	"net"
	"net/http"
	"testing"
)

type closableConn struct {
	net.Conn
	closed bool
}

func (c *closableConn) Close() error {
	c.closed = true
	return nil
}

func TestTheStalestPlainConnectionMakesRoom(t *testing.T) {
	var websocket, busy, silent, newcomer closableConn
	conns := newPlainConns(2)
	conns.track(&websocket, http.StateNew)
	conns.track(&websocket, http.StateHijacked)
	conns.track(&busy, http.StateNew)
	conns.track(&silent, http.StateNew)
	conns.track(&busy, http.StateActive)
	if silent.closed {
		t.Fatal("a connection was closed within the limit")
	}
	conns.track(&newcomer, http.StateNew)
	if got := [4]bool{websocket.closed, busy.closed, silent.closed, newcomer.closed}; got != [4]bool{2: true} {
		t.Errorf("closed: %v, want only the silent one", got)
	}
	for _, conn := range []net.Conn{&busy, &silent, &newcomer} {
		conns.track(conn, http.StateClosed)
	}
	if len(conns.places) != 0 || conns.byActivity.Len() != 0 {
		t.Error("closed connections are still remembered")
	}
}
