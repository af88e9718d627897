package text

import (
	"errors"
	"strconv"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

// Explain says an error in this language: a Phrase, or what has a code or a
// kind. In English an error keeps its own text, which says more than a code can.
func (l Language) Explain(err error) string {
	if phrase, found := phraseOf(err); found && l.catalogue() != English.catalogue() {
		if _, translated := l.catalogue().find(phrase.id, 0); translated {
			return phrase.In(l)
		}
	}
	return err.Error()
}

func phraseOf(err error) (Phrase, bool) {
	if phrase, ok := errors.AsType[Phrase](err); ok {
		return phrase, true
	}
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		if id := "refused." + string(refusal.Reason); English.named("refused", string(refusal.Reason), "") != "" {
			return NewPhrase(id), true
		}
		// An entry adds the server's own words where a code alone doesn't name the cause.
		return NewPhrase("error."+string(refusal.Code), "detail", refusal.Message), true
	}
	if failure, ok := errors.AsType[*client.Error](err); ok {
		return failurePhrase(failure)
	}
	switch {
	case errors.Is(err, replay.ErrForeign):
		return NewPhrase("error.replay_foreign"), true
	case errors.Is(err, replay.ErrNewer):
		return NewPhrase("error.replay_newer"), true
	case errors.Is(err, replay.ErrTooBig):
		return NewPhrase("error.replay_too_big"), true
	case errors.Is(err, replay.ErrEmpty):
		return NewPhrase("error.replay_empty"), true
	}
	return Phrase{}, false
}

func failurePhrase(e *client.Error) (Phrase, bool) {
	switch e.Kind {
	case client.BadAddress:
		return NewPhrase("connect.bad_address", "address", strconv.Quote(e.Address), "detail", e.Detail), true
	case client.UnknownHost:
		return NewPhrase("connect.unknown_host", "address", e.Address, "detail", e.Detail), true
	case client.Unreachable:
		return NewPhrase("connect.unreachable", "address", e.Address, "detail", e.Detail), true
	case client.BadCertificate:
		return NewPhrase("connect.bad_certificate", "address", e.Address, "detail", e.Detail), true
	case client.ProxyFailed:
		return NewPhrase("connect.proxy_failed", "address", e.Address, "detail", e.Detail), true
	case client.NotSnake:
		return NewPhrase("connect.not_snake", "address", e.Address, "detail", e.Detail), true
	case client.WrongVersion:
		return NewPhrase("connect.wrong_version", "address", e.Address, "theirs", e.Detail, "ours", protocol.Subprotocol), true
	case client.Unanswered:
		return NewPhrase("connect.unanswered"), true
	case client.Lost:
		return NewPhrase("connect.lost", "address", e.Address, "detail", e.Detail), true
	}
	return Phrase{}, false
}

// Nameless words a refusal for which the server's own words would name the room.
func (l Language) Nameless(code protocol.Code) (words string, found bool) {
	switch code {
	case protocol.CodeKicked, protocol.CodeRoomLocked, protocol.CodeRoomFull, protocol.CodeWatchersFull,
		protocol.CodeRoomExists, protocol.CodeUnknownRoom, protocol.CodeRoomFailed, protocol.CodeRoomMoved, protocol.CodeRoomClosed:
		return l.Say("error." + string(code)), true
	}
	return "", false
}
