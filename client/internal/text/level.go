package text

import (
	"strconv"

	"snake.example/snake/protocol"
)

// BotLevel names a choice of bots: matched, a rival's level, or a perfect player.
func (l Language) BotLevel(level string) string {
	if number, err := strconv.Atoi(level); err == nil {
		return l.Say("rivals.level", "level", number)
	} else if level == protocol.BotsMatched {
		return l.Say("rivals.matched")
	}
	return l.Say("rivals.perfect", "level", l.Speed(protocol.Speed(level)))
}

// BotLevelNote says in a sentence what that choice means.
func (l Language) BotLevelNote(level string) string {
	if _, err := strconv.Atoi(level); err == nil {
		return l.Say("rivals.level_note")
	} else if level == protocol.BotsMatched {
		return l.Say("rivals.matched_note")
	}
	return l.Say("rivals.perfect_note")
}
