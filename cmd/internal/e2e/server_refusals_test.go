package e2e

import (
	"net/http"
	"testing"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

func TestABadJoinIsRefusedByItsCause(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	for _, test := range []struct {
		fields string
		code   protocol.Code
		says   string
	}{
		{`"mode":"chess"`, "unknown_mode", `"chess". Choose one of race,`},
		{`"speed":"warp"`, "bad_option", "easy, normal or hard"},
		{`"options":{"width":4}`, "bad_option", "width is 4, but must be from 5 to 256"},
		{`"options":{"height":257}`, "bad_option", "height"},
		{`"options":{"tick_ms":19}`, "bad_option", "20 to 2000"},
		{`"options":{"tick_ms":2001}`, "bad_option", "20 to 2000"},
		{`"options":{"max_players":0}`, "bad_option", "1 to 100"},
		{`"options":{"max_players":101}`, "bad_option", "1 to 100"},
		{`"options":{"bots":-1}`, "bad_option", "bots"},
		{`"options":{"bots":3,"max_players":2}`, "bad_option", "max_players is 2"},
		{`"options":{"target":0}`, "bad_option", "target"},
		{`"options":{"target":10001}`, "bad_option", "target"},
		{`"options":{"width":5,"height":5,"max_players":50}`, "bad_option", "larger"},
		{`"options":{"map":"atlantis"}`, "bad_option", "atlantis"},
		{`"options":{"width":"wide"}`, "bad_message", `"options.width" must be a whole number`},
		{`"options":{"width":1e99}`, "bad_message", "whole number"},
		{`"token":"fifteen letters"`, "bad_token", "16"},
		{`"resume":"made up"`, "unknown_resume", "Join again"},
		{`"token":"` + adasToken + `","load":"made up"`, "unknown_save", "no such save"},
		{`"load":"made up"`, "bad_token", "token"},
	} {
		for _, room := range []string{"", "otter"} {
			noRetry.expect(t, expectRefusal(t, s.site, room, `"name":"ada",`+test.fields, test.code, test.says))
		}
	}
	expectStatus(t, s.Get("/api/v1/rooms"), http.StatusOK, `"rooms":[]`)
}

func TestOptionsAtTheEndsOfTheirRangesAreTaken(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	least := s.Join("least", `"name":"ada","options":{"width":5,"height":5,"tick_ms":20,"max_players":1,"bots":0,"target":1}`).Frame
	most := s.Join("most", `"name":"ada","options":{"width":256,"height":256,"tick_ms":2000,"max_players":100,"bots":100,"target":10000,"wrap":true}`).Frame
	if least.Width != 5 || least.TickMS != 20 || len(least.Snakes) != 1 || most.Height != 256 || most.TickMS != 2000 || len(most.Snakes) != 100 || !most.Wrap {
		t.Errorf("got %+v\nand %+v", least.Status, most.Status)
	}
}

func TestTheFirstMessageMustBeAJoin(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	for _, first := range []string{``, `hello`, `[]`, `null`, `{}`, `{"type":"ready"}`, `{"type":"join"}`, `{"type":"join","name":7}`} {
		p := s.Dial("otter")
		p.Send("%s", first)
		expectDismissal(t, p, protocol.CodeBadMessage, noRetry, "join")
	}
}

func TestABadMessageCostsOnlyAnErrorToItsSender(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	bystander := startRound(s.site, "otter", soloPond, "")
	p := s.Join("otter", `"name":"bob"`)
	for message, code := range map[string]protocol.Code{
		`{"type":`:                      "bad_message",
		"\xff\xfe":                      "bad_message",
		`{"type":"dance"}`:              "unknown_type",
		`{"type":"turn"}`:               "bad_message",
		`{"type":"turn","dir":"north"}`: "bad_message",
		`{"type":"turn","dir":"up","tick":"now"}`: "bad_message",
		`{"type":"turn","dir":"up","tick":99999}`: "turn_too_early",
		`{"type":"join","name":"again"}`:          "bad_message",
		`{"type":"error","code":"kicked"}`:        "bad_message",
		`{"type":"saved","id":"x"}`:               "bad_message",
		`{"type":"pause"}`:                        "not_allowed",
	} {
		p.Send("%s", message)
		answer := p.Await("error")
		expectShape(t, answer.Raw, `{"type":"error","code":"","message":""}`)
		if got := decodeAs[protocol.Error](t, answer.Raw); got.Code != code {
			t.Errorf("%q: got %+v, want %s", message, *got, code)
		}
	}
	if err := p.Conn.WriteMessage(websocket.BinaryMessage, []byte{1, 2, 3}); err != nil {
		t.Fatal(err)
	}
	mustContain(t, p.AwaitError(protocol.CodeBadMessage), "binary")
	for last := awaitTicks(p, 2).Tick; bystander.Frame.Tick < last; {
		if got := bystander.Await("frame", "error"); got.Type == "error" || bystander.Frame.Phase != protocol.PhasePlaying {
			t.Fatalf("the other player noticed: %s", got.Raw)
		}
	}
}

func TestAFullRoomRefusesPlayersButNotWatchers(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada := s.Join("otter", `"name":"ada","options":{"max_players":2}`)
	bob := s.Join("otter", `"name":"bob"`)
	expectRefusal(t, s.site, "otter", `"name":"cy"`, protocol.CodeRoomFull, "otter has 2 of 2 players", "Watch")
	watcher := s.Join("otter", `"name":"cy","watch":true`)
	watcher.Send(`{"type":"turn","dir":"up"}`)
	mustContain(t, watcher.AwaitError(protocol.CodeNotAllowed), "watching")

	bob.Send(`{"type":"leave"}`)
	bob.AwaitClose()
	if cy := s.Join("otter", `"name":"cy"`); cy.Frame.Snake(bob.You) != nil || cy.Frame.Snake(ada.You) == nil {
		t.Errorf("leaving must free the seat at once: %+v", cy.Frame.Snakes)
	}
}

func TestAVersionMismatchNamesBothVersions(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	expectDismissal(t, s.Dial("", "snake.v9"), protocol.CodeVersion, noRetry, "snake.v9", "snake.v1")
	if got := s.Dial("", "snake.v9", "snake.v1").Conn.Subprotocol(); got != "snake.v1" {
		t.Errorf("of two versions the server chose %q", got)
	}
}
