// Package protocol is what a snake server and its clients say to each other:
// the JSON messages, the frame that pictures a room, and the binary step that
// turns one frame into the next. It holds no game rules.
package protocol

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
)

// Subprotocol names this version of the protocol in the websocket handshake.
const Subprotocol = "snake.v1"

// DefaultPort is where a server listens unless told otherwise.
const DefaultPort = 7654

// A Message is a pointer to one of this package's message types.
type Message interface {
	messageType() string
}

// Encode returns m as a JSON object with its "type".
func Encode(m Message) []byte {
	switch special := m.(type) {
	case *Timing:
		return encodeTiming(special)
	case *Frame:
		m = special.withoutNulls()
	}
	// Messages hold only strings, integers and lists, which always marshal.
	fields, _ := json.Marshal(m)
	text := make([]byte, 0, len(fields)+len(`"type":"timing",`))
	text = append(text, `{"type":"`...)
	text = append(text, m.messageType()...)
	text = append(text, '"')
	if len(fields) > len("{}") {
		text = append(text, ',')
	}
	return append(text, fields[1:]...)
}

// Decode reads one text message from either side. Its error is an *Error,
// with CodeUnknownType for a message that only a later version may know.
func Decode(text []byte) (Message, error) {
	if turn := decodeTurn(text); turn != nil {
		return turn, nil
	}
	var envelope struct {
		Type string `json:"type"`
		// One of the wrong type is reported with the message's other fields.
		Request json.RawMessage `json:"request"`
	}
	if err := json.Unmarshal(text, &envelope); err != nil || envelope.Type == "" {
		return nil, Errorf(CodeBadMessage, `A message must be a JSON object with a "type", such as {"type":"join","name":"ada"}.`)
	}
	m, err := decodeAs(envelope.Type, text)
	if refusal, ok := errors.AsType[*Error](err); ok {
		refusal.Request, _ = strconv.Atoi(string(envelope.Request))
	}
	return m, err
}

func decodeAs(messageType string, text []byte) (Message, error) {
	m := blankMessage(messageType)
	if m == nil {
		return nil, Errorf(CodeUnknownType, "There is no message of type %q in %s.", CleanName(messageType), Subprotocol)
	}
	if err := unmarshal(text, m); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, Errorf(CodeBadMessage, "In a %s message, %q must be %s.", messageType, wireName(wrong.Field), describe(wrong.Type))
		}
		return nil, Errorf(CodeBadMessage, "This %s message can't be read: %v.", messageType, err)
	}
	if frame, ok := m.(*Frame); ok {
		if err := frame.Validate(); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func unmarshal(text []byte, m Message) error {
	frame, ok := m.(*Frame)
	if !ok {
		return json.Unmarshal(text, m)
	}
	// A snake takes as little as two bytes of text but 200 of memory, so no more
	// are read than it takes to know that there are too many.
	bounded := struct {
		*Frame
		Snakes  [MaxPlayers + 1]*Snake  `json:"snakes"`
		Results [MaxPlayers + 1]*Result `json:"results"`
	}{Frame: frame}
	err := json.Unmarshal(text, &bounded)
	frame.Snakes, frame.Results = appendPresent([]Snake{}, bounded.Snakes[:]), appendPresent(nil, bounded.Results[:])
	return err
}

func appendPresent[T any](list []T, items []*T) []T {
	for _, item := range items {
		if item != nil {
			list = append(list, *item)
		}
	}
	return list
}

// wireName drops the embedded structs that encoding/json names in a field's path.
func wireName(path string) string {
	return strings.NewReplacer("Frame.", "", "Status.", "", "Seat.", "").Replace(path)
}

func blankMessage(messageType string) Message {
	switch messageType {
	case "join":
		return &Join{}
	case "ready":
		return &Ready{}
	case "turn":
		return &Turn{}
	case "pause":
		return &Pause{}
	case "save":
		return &Save{}
	case "chat":
		return &Chat{}
	case "kick":
		return &Kick{}
	case "lock":
		return &Lock{}
	case "setup":
		return &Setup{}
	case "unban":
		return &Unban{}
	case "promote":
		return &Promote{}
	case "start":
		return &Start{}
	case "team":
		return &Team{}
	case "step":
		return &Step{}
	case "color":
		return &Color{}
	case "seated":
		return &Seated{}
	case "end":
		return &End{}
	case "done":
		return &Done{}
	case "audience":
		return &Audience{}
	case "leave":
		return &Leave{}
	case "joined":
		return &Joined{}
	case "frame":
		return &Frame{}
	case "timing":
		return &Timing{}
	case "saved":
		return &Saved{}
	case "error":
		return &Error{}
	}
	return nil
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Slice, reflect.Array:
		return "a list"
	}
	return "an object"
}
