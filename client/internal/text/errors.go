package text

import (
	"errors"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

// Explain says an error in this language, by its code or kind. In English, and
// for an error that has neither, that is the error's own text.
func (l Language) Explain(err error) string {
	if l != Chinese {
		return err.Error()
	}
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return l.refusal(refusal)
	}
	if failure, ok := errors.AsType[*client.Error](err); ok {
		return l.failure(failure)
	}
	switch {
	case errors.Is(err, replay.ErrForeign):
		return l.Say("This is not a snake replay.")
	case errors.Is(err, replay.ErrNewer):
		return l.Say("This replay is from a newer version. Upgrade to watch it.")
	case errors.Is(err, replay.ErrTooBig):
		return l.Say("This replay is too big to open.")
	case errors.Is(err, replay.ErrEmpty):
		return l.Say("This replay is cut off before its first frame.")
	}
	return err.Error()
}

func (l Language) failure(e *client.Error) string {
	switch e.Kind {
	case client.BadAddress:
		return l.Say("%q is not an address (%s). Write host, host:port or a link.", e.Address, e.Detail)
	case client.UnknownHost:
		return l.Say("The host of %s can't be found (%s). Check the spelling and your network.", e.Address, e.Detail)
	case client.Unreachable:
		return l.Say("No server answers at %s (%s). Is snake-server running there?", e.Address, e.Detail)
	case client.BadCertificate:
		return l.Say("The certificate of %s can't be trusted (%s). Check the address.", e.Address, e.Detail)
	case client.NotSnake:
		return l.Say("What answers at %s is not a snake server (%s). Check the port and the path.", e.Address, e.Detail)
	case client.WrongVersion:
		return l.Say("The server at %s speaks %s and this client speaks %s. Update the older one.", e.Address, e.Detail, protocol.Subprotocol)
	case client.Lost:
		return l.Say("The connection to %s was lost (%s). Check your network, then join again.", e.Address, e.Detail)
	}
	return e.Error()
}

// refusal adds the server's own words where a code alone doesn't name the cause.
func (l Language) refusal(e *protocol.Error) string {
	switch e.Code {
	case protocol.CodeBadMessage, protocol.CodeUnknownType, protocol.CodeTurnTooEarly, protocol.CodeTooBig:
		return l.Say("The server could not use a message. (%s)", e.Message)
	case protocol.CodeUnknownMode:
		return l.Say("The server has no such mode. (%s)", e.Message)
	case protocol.CodeBadOption:
		return l.Say("These options won't do. (%s)", e.Message)
	case protocol.CodeBadToken:
		return l.Say("Guests have no saves or history. Over SSH, sign in with a key.")
	case protocol.CodeNotAllowed:
		return l.Say("That can't be done now. (%s)", e.Message)
	case protocol.CodeNotHost:
		return l.Say("Only the host can do that.")
	case protocol.CodeChatTooFast:
		return l.Say("That line was not sent: you are chatting too fast.")
	case protocol.CodeSaveFailed:
		return l.Say("The game was not saved. (%s)", e.Message)
	case protocol.CodeTooManySaves:
		return l.Say("The game was not saved: you have too many saves. Delete one under Continue.")
	case protocol.CodeNotFound, protocol.CodeUnknownSave:
		return l.Say("The server doesn't have that, or has removed it.")
	case protocol.CodeBadSave:
		return l.Say("This save can't be used. (%s)", e.Message)
	case protocol.CodeVersion:
		return l.Say("The server and this client speak different versions. (%s)", e.Message)
	case protocol.CodeBadOrigin:
		return l.Say("The server takes no connections from that site.")
	case protocol.CodeRoomFull:
		return l.Say("That room is full. Watch it, or pick another.")
	case protocol.CodeRoomLocked:
		return l.Say("The host has locked that room. Ask them to open it, or pick another.")
	case protocol.CodeWatchersFull:
		return l.Say("That room has all the watchers it can take. Try another.")
	case protocol.CodeUnknownResume:
		return l.Say("Your seat was held too long and is gone. Join again.")
	case protocol.CodeKicked:
		return l.Say("The host has removed you from that room. Pick another.")
	case protocol.CodeReplaced:
		return l.Say("Another connection has taken over your seat.")
	case protocol.CodeRoomFailed:
		return l.Say("The room hit a fault in the server and was closed. Join another.")
	case protocol.CodeJoinTimeout, protocol.CodeTooSlow:
		return l.Say("The connection is too slow. Check your network, then join again.")
	case protocol.CodeTooFast, protocol.CodeTooManyConnections, protocol.CodeTooManyRooms, protocol.CodeTooManyRequests, protocol.CodeServerFull:
		return l.Say("A limit of the server is reached. Try again in a moment. (%s)", e.Message)
	case protocol.CodeShuttingDown:
		return l.Say("The server is shutting down. Join again once it is back.")
	case protocol.CodeRoomMoved, protocol.CodeUnavailable:
		return l.Say("The server can't do that just now. Try again in a moment. (%s)", e.Message)
	}
	return e.Message
}
