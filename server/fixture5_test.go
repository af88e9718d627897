package server_test

import (
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// Database 5 has one round of three. The host has renamed one of them and banned another.
func TestDatabase5OpensWhole(t *testing.T) {
	s := openSite(t, server.Config{DataDir: copyFixture(t, "snake-5.db")})
	log, err := s.Log(t.Context())
	expectText(t, "2 <nil> 2 banned", len(log), err, len(s.near.leaders("", "")), s.near.device("troll").refusal("", protocol.Join{Name: "angel"}))
	frame, _ := await(t, s.near.device("rude").join("den", protocol.Join{Name: "Stinker"}), func(*protocol.Frame) bool { return true })
	_, err = s.Forget(t.Context(), s.player(s.near.device("troll"), "", 1))
	expectText(t, "Rose <nil> []", frame.Snakes[0].Name, err, s.search("troll"))
}
