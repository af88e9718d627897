package client

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"snake.example/snake/protocol"
)

const (
	maxPendingRequests = 64
	// Numbers up to this one are left to callers who pass their own to Send.
	requestNumberBase = 1 << 30
)

// An Answer is how a request ended.
type Answer struct {
	// SaveID names the save, after a *protocol.Save.
	SaveID string
	// Err is nil on success, and a *protocol.Error if the server refused. It is an
	// *Error of kind Unanswered if the connection was down or broke first.
	Err error
}

// Request sends a message that has a Request field, such as Pause, Save or Chat,
// and never waits. Exactly one Answer arrives on the channel, which need not be
// read; Changed then receives too, and nothing of it shows in Events.
func (s *Session) Request(m protocol.Message) <-chan Answer {
	answer := make(chan Answer, 1)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.sendRequest(m, answer); err != nil {
		answer <- Answer{Err: err}
		s.notify()
	}
	return answer
}

func (s *Session) sendRequest(m protocol.Message, answer chan<- Answer) error {
	ready, _ := m.(*protocol.Ready)
	switch {
	case protocol.RequestOf(m) == nil:
		return protocol.Errorf(protocol.CodeBadMessage, "A %T gets no answer. Pass it to Send instead.", m)
	case !s.connected:
		return s.server.fail(Unanswered, "the connection is down")
	case len(s.requests.pending) >= maxPendingRequests || len(s.unsent) > maxUnsent-2:
		return s.server.fail(Unanswered, "the connection is clogged")
	case !s.joined.Requests && ready != nil && ready.Ready != nil && !*ready.Ready:
		// Such a server would take it for the opposite.
		return protocol.Errorf(protocol.CodeUnknownType, "This server is too old to take ready back.")
	}
	_, isSave := m.(*protocol.Save)
	number := s.requests.add(answer, isSave)
	s.send(withNumber(m, number))
	if !s.joined.Requests {
		s.unsent <- fmt.Appendf(nil, `{"type":"%s%d"}`, markerPrefix, number)
	}
	return nil
}

// withNumber returns a copy, since the caller may share m.
func withNumber(m protocol.Message, number int) protocol.Message {
	fields := reflect.ValueOf(m).Elem()
	clone := reflect.New(fields.Type())
	clone.Elem().Set(fields)
	numbered, _ := reflect.TypeAssert[protocol.Message](clone)
	*protocol.RequestOf(numbered) = number
	return numbered
}

// requests matches a server's answers with the requests that wait for them.
type requests struct {
	sent    int
	pending []request // oldest first
}

type request struct {
	number int
	answer chan<- Answer
	isSave bool
	// storing says that a server without numbers has accepted the save.
	storing bool
}

func (r *requests) add(answer chan<- Answer, isSave bool) (number int) {
	r.sent++
	number = requestNumberBase + r.sent
	r.pending = append(r.pending, request{number: number, answer: answer, isSave: isSave})
	return number
}

// finish answers the oldest request that matches, and reports whether there was one.
func (r *requests) finish(answer Answer, matches func(request) bool) bool {
	i := slices.IndexFunc(r.pending, matches)
	if i >= 0 {
		r.pending[i].answer <- answer
		r.pending = slices.Delete(r.pending, i, i+1)
	}
	return i >= 0
}

func (r *requests) failAll(err error) {
	for _, waiting := range r.pending {
		waiting.answer <- Answer{Err: err}
	}
	r.pending = nil
}

// matchByNumber reports whether m answered a request.
func (r *requests) matchByNumber(m protocol.Message) bool {
	var answer Answer
	var number int
	switch m := m.(type) {
	case *protocol.Done:
		number = m.Request
	case *protocol.Saved:
		number, answer.SaveID = m.Request, m.ID
	case *protocol.Error:
		number, answer.Err = m.Request, m
	}
	return r.finish(answer, func(waiting request) bool { return waiting.number == number })
}

// A server without Joined.Requests is silent when it agrees, but it handles
// messages in order and refuses an unknown type by name. So each request is
// followed by a marker of such a type: a refusal before the marker's is the
// request's, and none means success. Only a save is answered out of turn.
const markerPrefix = "after-"

// matchByOrder reports whether m answered a request or a marker.
func (r *requests) matchByOrder(m protocol.Message) bool {
	isSave := func(waiting request) bool { return waiting.isSave }
	switch m := m.(type) {
	case *protocol.Saved:
		return r.finish(Answer{SaveID: m.ID}, isSave)
	case *protocol.Error:
		switch {
		case m.Code == protocol.CodeUnknownType && strings.Contains(m.Message, `"`+markerPrefix):
			r.passMarker(m.Message)
			return true
		case m.Code == protocol.CodeSaveFailed || m.Code == protocol.CodeTooManySaves:
			return r.finish(Answer{Err: m}, isSave)
		case m.Code != protocol.CodeTurnTooEarly:
			return r.finish(Answer{Err: m}, func(waiting request) bool { return !waiting.storing })
		}
	}
	return false
}

func (r *requests) passMarker(refusal string) {
	marked := func(waiting request) bool {
		return strings.Contains(refusal, fmt.Sprintf(`"%s%d"`, markerPrefix, waiting.number))
	}
	if i := slices.IndexFunc(r.pending, marked); i >= 0 && r.pending[i].isSave {
		r.pending[i].storing = true
	} else {
		r.finish(Answer{}, marked)
	}
}
