package cluster

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/hub"
)

func testAnyNode(t *testing.T, d database) {
	a, b := d.start(), d.start()
	a.join("mink", "")
	hidden := a.join("den", `,"options":{"private":true}`)
	p := b.join("mink", "")
	equal(t, p.Invite.URL, b.http.URL+"/r/mink")
	equal(t, len(await[*protocol.Frame](p).Snakes), 4)
	b.resume(hidden)
	hidden.dismissed(protocol.CodeReplaced, protocol.CloseFinal)
	b.join("lynx", "")
	for _, n := range []*testNode{a, b} {
		eventually(t, "one room list", func() bool {
			return fmt.Sprint(n.Hub.Rooms(t.Context())) == "[{mink race normal lobby 2 8 false} {lynx race normal lobby 1 8 false}]"
		})
	}

	// On loopback, only an address that no socket has shows where it came from.
	far := &hub.Client{Room: "mink", Address: netip.MustParseAddr("192.0.2.7")}
	_, err := b.Forward(t.Context(), a.self, far, &protocol.Join{Resume: "wrong@mink"})
	equal(t, codeOf(err), protocol.CodeUnknownResume)
	equal(t, []any{a.client.Load().Address, a.client.Load().Forwarded}, []any{far.Address, true})

	// There is never a second hop.
	far.Room = "lynx"
	_, err = b.Forward(t.Context(), a.self, far, &protocol.Join{Name: "bo"})
	equal(t, codeOf(err), protocol.CodeRoomMoved)
}

func testHopIsTransparent(t *testing.T, d database) {
	a, b := d.start(), d.start()
	p := b.resume(a.join("mink", solo+`,"options":{"max_players":1}`))
	b.knock("mink", "").dismissed(protocol.CodeRoomFull, protocol.CloseFinal)
	for text, code := range map[string]protocol.Code{"": protocol.CodeBadMessage, `{"type":"dance"}`: protocol.CodeUnknownType} {
		p.send("%s", text)
		equal(t, await[*protocol.Error](p).Code, code)
	}
	p.send("%s", strings.Repeat(" ", protocol.MaxMessageBytes+1))
	p.dismissed(protocol.CodeTooBig, protocol.CloseFinal)

	p = b.resume(p)
	p.send(`{"type":"ready"}`)
	p.awaitPhase(protocol.PhaseWaiting)
	p.send(`{"type":"save"}`)
	p.send(`{"type":"leave"}`)
	ok(t, p.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")))
	saved := await[*protocol.Saved](p)
	_, err := p.read()
	equal(t, websocket.IsCloseError(err, websocket.CloseNormalClosure), true)
	b.knock("", `,"resume":%q`, p.Resume).dismissed(protocol.CodeUnknownResume, protocol.CloseFinal)
	b.join("", solo+`,"load":%q`, saved.ID).awaitPhase(protocol.PhaseWaiting)
}

func testReceipts(t *testing.T, d database) {
	a, b := d.start(), d.start()
	a.join("mink", "")
	b.lag = 300 * time.Millisecond
	p := b.join("mink", `,"timing":true`)
	if rtt := await[*protocol.Timing](p).RTTMS; rtt < 300 {
		t.Errorf("the room measured %d ms to a player who takes 300", rtt)
	}
}

func testHopNeedsSecret(t *testing.T, d database) {
	a := d.start()
	a.join("mink", "")
	stranger := d.start(func(c *Config) { c.Secret = "another" })
	stranger.knock("mink", "").dismissed(protocol.CodeUnavailable, protocol.CloseRetry)
	lone := d.start(func(c *Config) { c.Address, c.Secret = "", "" })
	lone.knock("mink", "").dismissed(protocol.CodeUnavailable, protocol.CloseRetry)

	for n, tickets := range map[*testNode][]string{
		a:    {"yes", a.Secret, ticket{To: a.self.ID}.seal("another"), ticket{To: stranger.self.ID}.seal(a.Secret)},
		lone: {ticket{To: lone.self.ID}.seal("")},
	} {
		for _, sealed := range tickets {
			equal(t, n.status("/ws", http.Header{ticketHeader: {sealed}}), http.StatusForbidden)
		}
	}
}

// roomSizes sends people to the nodes in turn, all at once.
func roomSizes(people int, fields string, nodes ...*testNode) []int {
	var waiting []*player
	for i := range people {
		waiting = append(waiting, nodes[i%len(nodes)].knock("", "%s", fields))
	}
	sizes := map[string]int{}
	for _, p := range waiting {
		sizes[p.seated().Room]++
	}
	return slices.Sorted(maps.Values(sizes))
}

func testQuickMatch(t *testing.T, d database) {
	a, b, c := d.start(), d.start(), d.start()
	equal(t, roomSizes(6, "", a, b, c), []int{6})
	equal(t, roomSizes(12, `,"mode":"tron"`, a, b, c), []int{4, 8})

	full := a.join("mink", `,"mode":"pond","options":{"max_players":1}`)
	a.flush()
	equal(t, b.join("", `,"mode":"pond","watch":true,"options":{"max_players":1}`).Room, full.Room)
}

func testQuickMatchFallsBack(t *testing.T, d database) {
	a, b := d.start(), d.start()
	p := a.join("", "")
	a.http.Listener.Close()
	equal(t, b.Registry.Runs(b.join("", "").Room), true)
	equal(t, b.peers.suspects(), []string{a.self.ID})
	b.knock(p.Room, "").dismissed(protocol.CodeUnavailable, protocol.CloseRetry)
}

func testQuickMatchNames(t *testing.T, d database) {
	a, b := d.start(), d.start()
	for len(slices.DeleteFunc(a.Hub.Rooms(t.Context()), func(r protocol.RoomInfo) bool {
		return strings.ContainsAny(r.Name, "0123456789")
	})) < 32 {
		p := a.join("", `,"options":{"max_players":1}`)
		if strings.ContainsAny(p.Room, "0123456789") {
			p.send(`{"type":"leave"}`)
		}
	}
	a.flush()
	equal(t, b.Registry.Runs(b.join("", "").Room), true)
}

func codeOf(err error) protocol.Code {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal.Code
	}
	return ""
}
