package hub

import (
	"net/url"
	"regexp"
	"strings"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

const maxLinkBytes = 2048

var (
	// What an invitation's link and commands have around the room's name.
	linkedRoom    = regexp.MustCompile(`(?i)(?:://|[.:]\w)\S*/r/([^\s/?#]+)|^/r/([^\s/?#]+)`)
	commandedRoom = regexp.MustCompile(`(?:\s--room[ =]|^\s*ssh -t -p \d+ \S+ )(\S+)`)
	// A released client makes a name of a link before it sends it.
	cleanedLink = regexp.MustCompile(`^https?-.+?-r-(.+)`)
	// A private room's name among other words, which may follow it after a hyphen.
	privateRoom = regexp.MustCompile(`(?i)(\S+--[a-z2-7]{16})(?:$|[^a-z0-9])`)
	// What may be the start of a private room's ending, as in a link that was cut short.
	likelyEnding = regexp.MustCompile(`--([a-z2-7]{6,})`)
)

// roomName finds the room's name in what was typed or pasted. It is "" if nothing was.
func roomName(typed string) (string, *protocol.Error) {
	typed = typed[:min(len(typed), maxLinkBytes)]
	if found := linkedRoom.FindStringSubmatch(typed); found != nil {
		typed = found[1] + found[2]
		if unescaped, err := url.PathUnescape(typed); err == nil {
			typed = unescaped
		}
	} else if found := commandedRoom.FindStringSubmatch(typed); found != nil {
		typed = found[1]
	} else if found := cleanedLink.FindStringSubmatch(typed); found != nil {
		typed = found[1]
	} else if strings.Contains(typed, "://") {
		return "", protocol.Errorf(protocol.CodeUnknownRoom, "That link leads to no room. A room's link ends in /r/ and its name.")
	}
	if name := protocol.CleanRoom(typed); room.IsPrivateName(name) {
		return name, nil
	}
	if found := privateRoom.FindStringSubmatch(typed); found != nil {
		typed = found[1]
	}
	return protocol.CleanRoom(typed), nil
}

// Venue returns where the games are stored of the room that a join would lead to,
// or of the whole server if nothing was typed.
func Venue(typed string) (store.Venue, *protocol.Error) {
	name, refusal := roomName(typed)
	switch {
	case refusal != nil:
	case name == "" && strings.TrimSpace(typed) != "":
		refusal = protocol.Errorf(protocol.CodeBadOption, "A room's name needs a letter or a digit. Leave it out for the whole server.")
	case hasDamagedEnding(name):
		refusal = unknownRoom(name)
	}
	return archive.VenueOf(name), refusal
}

// hasDamagedEnding reports whether listing this name would give a secret away.
// Live rooms are not asked, or the answers would spell their secrets out.
func hasDamagedEnding(name string) bool { return !room.IsPrivateName(name) && shownName(name) != name }

// shownName leaves out a private room's ending, or as much of one as is too long
// or too odd to be a word.
func shownName(name string) string {
	for _, at := range likelyEnding.FindAllStringSubmatchIndex(name, -1) {
		if ending := name[at[2]:at[3]]; len(ending) >= 10 || strings.ContainsAny(ending, "234567") {
			return name[:at[2]-len("--")]
		}
	}
	return name
}

// unknownRoom says nothing of whether a private room shows that name.
func unknownRoom(name string) *protocol.Error {
	switch {
	case room.IsPrivateName(name):
		return protocol.Errorf(protocol.CodeUnknownRoom, "The private room %s has ended, or its link is mistyped. Ask for a new link.", shownName(name))
	case hasDamagedEnding(name):
		return protocol.Errorf(protocol.CodeUnknownRoom, "This link to the private room %s is cut short or mistyped. Copy the whole link again.", shownName(name))
	}
	return protocol.Errorf(protocol.CodeUnknownRoom,
		"There is no public room named %s. Check the spelling. A private room is reached only by its whole link, not by the name that it shows.", name)
}
