package server_test

import (
	"testing"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// Database 4 has a guest's game, and one each of two tokens that were then linked.
// One of those was in a private room.
func expectDatabase4(t *testing.T, h host) {
	const private, usedCode = "den--b46mcidqk3au7p2l", "VX9-RPV-MVY"
	all := protocol.PeriodAll
	expectText(t, "[guest:1 ming:2] [ming:1] [ming:1] []", h.leaders(all, ""), h.leaders(all, "friday"), h.leaders(all, private), h.leaders(all, "den"))
	for _, device := range []host{h, h.device("laptop")} {
		history, err := device.History(t.Context(), client.Page{})
		expectText(t, "2 <nil>", history.Total, err)
	}
	_, err := h.device("new").Link(t.Context(), usedCode)
	expectText(t, "used_link_code", codeOf(err))
}

func TestDatabase4OpensWhole(t *testing.T) {
	expectDatabase4(t, startHost(t, server.Config{DataDir: copyFixture(t, "snake-4.db")}))
}
