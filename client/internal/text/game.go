package text

import (
	"cmp"

	"snake.example/snake/protocol"
)

// Mode returns a mode's title. A mode that only the server knows keeps its name.
func (l Language) Mode(name string) string { return l.named("mode", name, name) }

// Rules tells how a mode goes, in a sentence or two.
func (l Language) Rules(name string) string { return l.named("rules", name, "") }

// Speed names a speed, or a bot's level.
func (l Language) Speed(speed protocol.Speed) string {
	return l.named("speed", string(cmp.Or(speed, protocol.Normal)), string(speed))
}

// Map returns the title of a map; the empty name is the open board.
func (l Language) Map(name string) string {
	if name == "" {
		return l.Say("setup.no_map")
	}
	return l.named("map", name, name)
}

// Phase says what a room is doing.
func (l Language) Phase(phase protocol.Phase) string {
	return l.named("phase", string(phase), string(phase))
}

// Crash says what happened to a snake that is dead in f.
func (l Language) Crash(f *protocol.Frame, s *protocol.Snake) string {
	words := l.named("crash", string(s.Death.Cause), l.Say("game.crashed", "name", s.Name), "name", s.Name, "other", l.killer(f, s))
	if s.Shield {
		return l.Say("bonus.saved", "crash", words)
	}
	return words
}

// OwnCrash is Crash as a sentence, said to the snake's own player.
func (l Language) OwnCrash(f *protocol.Frame, s *protocol.Snake) string {
	words := l.named("own_crash", string(s.Death.Cause), l.Say("game.you_crashed"), "other", l.killer(f, s))
	if s.Shield {
		words = l.Say("bonus.saved_you", "crash", words)
	}
	return l.Say("common.sentence", "words", words)
}

func (l Language) killer(f *protocol.Frame, s *protocol.Snake) string {
	if by := f.Snake(s.Death.By); by != nil {
		return by.Name
	}
	return l.Say("game.another_snake")
}
