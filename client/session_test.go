package client

import (
	"net/http"
	"testing"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

// A puppet is the server's end of one connection, worked by the test.
type puppet struct {
	t      *testing.T
	socket *websocket.Conn
	join   *protocol.Join
}

func (p puppet) hear() protocol.Message {
	_, text, _ := p.socket.ReadMessage()
	m, err := protocol.Decode(text)
	if err != nil {
		p.t.Errorf("the client sent %q", text)
	}
	return m
}

func (p puppet) say(messages ...protocol.Message) {
	for _, m := range messages {
		_ = p.socket.WriteMessage(websocket.TextMessage, protocol.Encode(m))
	}
}

// watchPuppets joins a server that accepts every watcher and then hands over to the test.
func watchPuppets(t *testing.T, join protocol.Join) (*Session, <-chan puppet) {
	puppets := make(chan puppet, 2)
	server := serving(t, func(w http.ResponseWriter, r *http.Request) {
		socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		p := puppet{t: t, socket: socket}
		p.join, _ = p.hear().(*protocol.Join)
		p.say(&protocol.Joined{Room: "otter", Watcher: 9, Requests: true}, eastward(0))
		puppets <- p
	})
	join.Watch = true
	session, err := server.Join(t.Context(), "otter", join)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session, puppets
}

func TestAReconnectionRepeatsNoIntentAndForgetsTheAudience(t *testing.T) {
	session, puppets := watchPuppets(t, protocol.Join{Name: "eve", Intent: protocol.IntentExisting})
	first := <-puppets
	first.say(&protocol.Audience{Watching: 3})
	for session.Audience().Watching != 3 {
		<-session.Changed()
	}
	first.socket.Close()
	second := <-puppets
	defer second.socket.Close()
	if first.join.Intent != protocol.IntentExisting || second.join.Intent != "" || !second.join.Watch || !second.join.Extended {
		t.Errorf("it joined with %+v, and then with %+v", first.join, second.join)
	}
	second.say(&protocol.Chat{Text: "hello again"})
	if <-session.Events(); session.Audience().Watching != 0 {
		t.Errorf("the audience is still %+v", session.Audience())
	}
}

func TestAnswersFindTheirRequestsInAnyOrderAndTheRestAreEvents(t *testing.T) {
	session, puppets := watchPuppets(t, protocol.Join{Name: "eve"})
	p := <-puppets
	defer p.socket.Close()
	save, chat, lock := session.Request(&protocol.Save{}), session.Request(&protocol.Chat{}), session.Request(&protocol.Lock{})
	session.Send(&protocol.End{Request: 1})
	var numbers [4]int
	for i := range numbers {
		numbers[i] = *protocol.RequestOf(p.hear())
	}
	p.say(&protocol.Error{Code: protocol.CodeNotStored}, &protocol.Done{Request: numbers[3]},
		&protocol.Error{Message: "No.", Request: numbers[2]}, &protocol.Done{Request: numbers[1]}, &protocol.Saved{ID: "s", Request: numbers[0]})
	if save, chat, lock := <-save, <-chat, <-lock; save != (Answer{SaveID: "s"}) || chat != (Answer{}) || lock.Err == nil || lock.Err.Error() != "No." {
		t.Errorf("the answers are %+v, %+v and %+v", save, chat, lock)
	}
	unasked, _ := (<-session.Events()).(*protocol.Error)
	done, _ := (<-session.Events()).(*protocol.Done)
	if unasked == nil || unasked.Code != protocol.CodeNotStored || done == nil || done.Request != 1 || len(session.Events()) > 0 {
		t.Errorf("the events are %+v, %+v and %d more", unasked, done, len(session.Events()))
	}
}

func TestAnExtendedStepMovesThePlacesOfTheNextFrameOnly(t *testing.T) {
	session, puppets := watchPuppets(t, protocol.Join{Name: "eve"})
	p := <-puppets
	defer p.socket.Close()
	after := eastward(1)
	after.Snakes[1].Place = 1
	step, _ := protocol.AppendStep(nil, eastward(0), after)
	_ = p.socket.WriteMessage(websocket.BinaryMessage, protocol.AppendExtension(step, eastward(0), after))
	first, _ := session.Next(t.Context())
	if second, err := session.Next(t.Context()); err != nil || first.Snakes[1].Place != 0 || second.Snakes[1].Place != 1 {
		t.Errorf("got %+v and then %+v, %v", first, second, err)
	}
}
