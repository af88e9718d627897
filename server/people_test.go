package server_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// device is another token's way into the same server.
func (h host) device(name string) host {
	h.Token = "the secret token of " + name
	return h
}

func (h host) get(path string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	h.rooms.Handler().ServeHTTP(answer, httptest.NewRequestWithContext(h.t.Context(), http.MethodGet, "/api/v1/"+path, nil))
	return answer
}

func (h host) leaders(period protocol.Period, room string) (rows []string) {
	h.t.Helper()
	list, err := h.Leaders(h.t.Context(), period, room)
	expectText(h.t, "<nil>", err)
	for _, l := range list.Leaders {
		rows = append(rows, fmt.Sprint(l.Name, ":", l.Games))
	}
	return rows
}

// playAlone runs into a wall, and returns the room's whole name.
func (h host) playAlone(room, name string, private bool) string {
	h.t.Helper()
	session := h.join(room, protocol.Join{Name: name, Mode: "classic", Options: protocol.Options{Private: private, TickMS: new(protocol.MinTickMS), Countdown: new(0)}})
	defer session.Close()
	session.Send(&protocol.Ready{})
	for {
		f, err := session.Next(h.t.Context())
		if expectText(h.t, "<nil>", err); f.Phase == protocol.PhaseOver {
			return session.Joined().Room
		}
		session.Send(&protocol.Turn{Dir: protocol.Up, Tick: f.Tick + 1})
	}
}

func (h host) linkTo(other host, name string) protocol.Linked {
	h.t.Helper()
	code, err := other.LinkCode(h.t.Context(), name)
	expectText(h.t, "300 <nil>", code.Seconds, err)
	linked, err := h.Link(h.t.Context(), strings.ToLower(strings.ReplaceAll(code.Code, "-", " ")))
	expectText(h.t, "<nil>", err)
	return linked
}

func TestTheLeadersOfARoomGoByItsFoldedNameAndKeepItsSecret(t *testing.T) {
	h := startHost(t, server.Config{})
	h.device("a").playAlone("Friday Fun", "=ada", false)
	expectText(t, "[=ada:1]", h.leaders(protocol.PeriodDay, "friday fun!"))
	first := h.device("b").playAlone("friday-fun", "bo", true)
	second := h.device("b").playAlone("friday-fun", "Bo", true)
	expectText(t, "[=ada:1 Bo:2] [=ada:1] [Bo:2] [Bo:2] []", h.leaders("", ""), h.leaders(protocol.PeriodWeek, "friday-fun"),
		h.leaders("", first), h.leaders("", "http://example.org/r/"+second), h.leaders("", "friday-fun--aaaaaaaaaaaaaaaa"))

	sheet := h.get("leaders?format=csv&limit=1")
	expectText(t, "text/csv; charset=utf-8 name,rating,wins,games\n'=ada,1400,0,1\n", sheet.Header().Get("Content-Type"), sheet.Body)
	expectText(t, `{"leaders":[]}`, h.get("leaders?room=nowhere").Body)
	ending := first[len(first)-16 : len(first)-2]
	for query, cause := range map[string]string{
		"period=month": "day, week or all", "format=xml": "json or csv", "limit=0": "1 to 1000", "room=!!!": "a letter or a digit",
		"room=friday-fun--" + ending: "cut short",
	} {
		if answer := h.get("leaders?" + query); answer.Code != http.StatusBadRequest || !strings.Contains(answer.Body.String(), cause) || strings.Contains(answer.Body.String(), ending) {
			t.Errorf("%s gets %d %s", query, answer.Code, answer.Body)
		}
	}
}

func TestLinkedDevicesAreOnePersonToRoutesAndRooms(t *testing.T) {
	h, ctx := startHost(t, server.Config{}), t.Context()
	phone, laptop := h.device("phone"), h.device("laptop")
	phone.playAlone("one", "ada", false)
	laptop.playAlone("two", "lovelace", true)
	first := h.join("den", protocol.Join{Name: "host", Mode: "race"})
	before := laptop.join("den", protocol.Join{Name: "lovelace"})

	expectText(t, "{ada 2}", laptop.linkTo(phone, ""))
	for _, device := range []host{phone, laptop} {
		history, err := device.History(ctx, client.Page{})
		expectText(t, "2 <nil>", history.Total, err)
	}
	expectText(t, "[lovelace:2]", h.leaders("", ""))

	// A kick holds for a person, so it takes the seat from before the link too.
	after := phone.join("den", protocol.Join{Name: "ada"})
	first.Send(&protocol.Kick{ID: after.Joined().You})
	var err error
	for err == nil {
		_, err = before.Next(ctx)
	}
	_, again := laptop.Join(ctx, "den", protocol.Join{Name: "someone else"})
	expectText(t, "kicked kicked", codeOf(err), codeOf(again))
}

func TestCodesAreRefusedWithTheCauseAndCannotBeTriedInBulk(t *testing.T) {
	h, ctx := startHost(t, server.Config{MaxPerAddress: 8}), t.Context()
	enter := func(h host, code string) protocol.Code {
		_, err := h.Link(ctx, code)
		return codeOf(err)
	}
	from := func(address byte) host {
		guesser := h.device("guesser")
		guesser.Dial = func(ctx context.Context) (net.Conn, error) {
			return h.rooms.Dial(ctx, &net.TCPAddr{IP: net.IPv4(192, 0, 2, address)})
		}
		return guesser
	}
	old, _ := h.LinkCode(ctx, "ada")
	code, _ := h.LinkCode(ctx, "ada")
	guest := h
	guest.Token = ""
	expectText(t, "malformed_link_code unknown_link_code expired_link_code own_link_code bad_token  used_link_code",
		enter(from(1), "K7M"), enter(from(1), "K7M-20X-Q1V"), enter(from(1), old.Code), enter(h, code.Code), enter(guest, code.Code),
		enter(h.device("b"), code.Code), enter(h.device("c"), code.Code))

	for tries := 0; enter(from(2), "K7M") != protocol.CodeTooManyRequests; tries++ {
		if tries > 300 {
			t.Fatal("one address may try without limit")
		}
	}
	expectText(t, "unknown_link_code", enter(from(3), "K7M-20X-Q1V"))
}
