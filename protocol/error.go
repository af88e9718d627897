package protocol

import "fmt"

// Error is a refusal, on the websocket and in the HTTP API alike.
type Error struct {
	Code Code `json:"code"`
	// Message tells a player, in English, the cause and what to do.
	Message string `json:"message"`
	// Reason is the cause of some refusals with CodeBadOption.
	Reason Reason `json:"reason,omitempty"`
	// Request is that of the message which is refused, if it had one.
	Request int `json:"request,omitempty"`
}

// Errorf returns a refusal with a formatted message.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string     { return e.Message }
func (*Error) messageType() string { return "error" }

// A Code is the stable name of a kind of refusal. Later versions may add more.
type Code string

// These refuse a message or a request.
const (
	CodeBadMessage    Code = "bad_message"     // malformed, or out of place
	CodeUnknownType   Code = "unknown_type"    // no such message
	CodeUnknownMode   Code = "unknown_mode"    // no such mode
	CodeBadOption     Code = "bad_option"      // a speed, map or option out of range
	CodeBadToken      Code = "bad_token"       // missing where needed, too short or too long
	CodeTurnTooEarly  Code = "turn_too_early"  // tagged more than MaxLeadTicks ahead
	CodeNotAllowed    Code = "not_allowed"     // not from this player, or not in this phase
	CodeNotHost       Code = "not_host"        // only the host may
	CodeChatTooFast   Code = "chat_too_fast"   // the line was not passed on
	CodeSaveFailed    Code = "save_failed"     // the game was not saved; play goes on
	CodeTooManySaves  Code = "too_many_saves"  // delete one first
	CodeNotFound      Code = "not_found"       // no such route, save or replay
	CodeTooFewPlayers Code = "too_few_players" // a team would have nobody in it
	CodeColorTaken    Code = "color_taken"     // another person has it
	CodeNotStored     Code = "not_stored"      // unasked: a round's result has not been stored
)

// These refuse a link code.
const (
	CodeMalformedLink Code = "malformed_link_code" // not nine letters and digits
	CodeUnknownLink   Code = "unknown_link_code"   // wrong, or expired over an hour ago
	CodeExpiredLink   Code = "expired_link_code"   // too old, or a newer one has been shown
	CodeUsedLink      Code = "used_link_code"
	CodeOwnLink       Code = "own_link_code" // both tokens are one person already
)

// These refuse a join or end a connection for good.
const (
	CodeVersion       Code = "unsupported_version"
	CodeBadOrigin     Code = "bad_origin"
	CodeRoomFull      Code = "room_full"
	CodeRoomLocked    Code = "room_locked"
	CodeWatchersFull  Code = "too_many_watchers"
	CodeUnknownResume Code = "unknown_resume"
	CodeUnknownSave   Code = "unknown_save"
	CodeBadSave       Code = "bad_save" // damaged, or from a newer version
	CodeTooBig        Code = "message_too_big"
	CodeTooFast       Code = "too_many_messages"
	CodeKicked        Code = "kicked"
	CodeReplaced      Code = "replaced" // another connection resumed the seat
	CodeRoomFailed    Code = "room_failed"
	CodeRoomExists    Code = "room_exists"  // for IntentNew
	CodeUnknownRoom   Code = "unknown_room" // for IntentExisting
)

// These pass: trying again later may work.
const (
	CodeJoinTimeout        Code = "join_timeout"
	CodeTooSlow            Code = "too_slow"
	CodeTooManyConnections Code = "too_many_connections"
	CodeTooManyRooms       Code = "too_many_rooms" // made from one address
	CodeTooManyRequests    Code = "too_many_requests"
	CodeShareUsed          Code = "share_used"  // one address has all that it may of something
	CodeServerFull         Code = "server_full" // rooms, bots or board cells
	CodeShuttingDown       Code = "shutting_down"
	CodeRoomMoved          Code = "room_moved"
	CodeUnavailable        Code = "unavailable" // the database or another node
)

// These come from a server for members, in place of any other answer.
const (
	CodeMembersOnly    Code = "members_only" // no key, or an old one
	CodeWrongPassword  Code = "wrong_password"
	CodeTooManyGuesses Code = "too_many_guesses" // this one passes
)

// These come from the orders and settings of whoever runs the server.
const (
	CodeBanned      Code = "banned"
	CodeForgotten   Code = "forgotten" // the player's data is erased, and they may join anew
	CodeRoomClosed  Code = "room_closed"
	CodeBlockedName Code = "blocked_name" // the player's name has a word that is not allowed
	CodeBlockedRoom Code = "blocked_room" // the new room's name has
	CodeBlockedChat Code = "blocked_chat" // the line has, and was not passed on
	CodeChatOff     Code = "chat_off"
)

// The websocket close codes that follow an Error. The close reason is its Code.
const (
	CloseRetry = 4000 // 4000 to 4499: try again
	CloseFinal = 4500 // 4500 to 4999: don't
)

// Temporary reports whether trying again later may work.
func (c Code) Temporary() bool {
	switch c {
	case CodeJoinTimeout, CodeTooSlow, CodeTooManyConnections, CodeTooManyRooms, CodeTooManyRequests,
		CodeShareUsed, CodeServerFull, CodeShuttingDown, CodeRoomMoved, CodeUnavailable, CodeTooManyGuesses:
		return true
	}
	return false
}
