package room

import (
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"regexp"
	"strings"

	"snake.example/snake/protocol"
)

const (
	secretAlphabet = "abcdefghijklmnopqrstuvwxyz234567"
	secretLength   = 26 // 130 bits
	endingLength   = 16 // 80 bits, and short enough to type
)

var privateEnding = regexp.MustCompile(`--[a-z2-7]{16}$`)

// NewSecret returns an unguessable id.
func NewSecret(random *rand.Rand) string {
	secret := make([]byte, secretLength)
	for i := range secret {
		secret[i] = secretAlphabet[random.IntN(len(secretAlphabet))]
	}
	return string(secret)
}

// Hash is the form in which tokens and seats' secrets are kept.
func Hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// NewResume returns a seat's secret. It names the room, so that any node can
// find the seat from the secret alone.
func NewResume(room string, random *rand.Rand) string { return NewSecret(random) + "@" + room }

// OfResume returns the room that a seat's secret belongs to.
func OfResume(resume string) string {
	_, room, _ := strings.Cut(resume, "@")
	return protocol.CleanRoom(room)
}

// PrivateName adds an unguessable ending to a name.
func PrivateName(name string, random *rand.Rand) string {
	name = protocol.CleanRoom(protocol.CleanText(name, protocol.MaxRoomRunes-len("--")-endingLength))
	return name + "--" + NewSecret(random)[:endingLength]
}

// IsPrivateName reports whether name has such an ending. A room of that name is
// always private, so that an old link never lists what was meant to be hidden.
func IsPrivateName(name string) bool { return privateEnding.MatchString(name) }

// ShownName is a room's name as messages give it, without its secret part.
func ShownName(name string) string { return privateEnding.ReplaceAllString(name, "") }

// LogName is a room's name without its secret part.
func LogName(name string) string { return privateEnding.ReplaceAllString(name, "--private") }
