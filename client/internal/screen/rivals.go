package screen

import (
	"cmp"
	"slices"
	"strconv"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// mostRivals is as many as are offered, unless a mode has more of its own.
const mostRivals = 7

// rivals is a choice of bots. What is left zero stays as the mode or the room has it.
type rivals struct {
	// snakes is the number that bots fill the room to.
	snakes *int
	level  string
}

// usualLevel is that of a mode's own bots.
func usualLevel(mode protocol.ModeInfo) string {
	if mode.Rivals {
		return protocol.BotsMatched
	}
	return string(protocol.Normal)
}

func (r rivals) in(mode protocol.ModeInfo) (snakes int, level string) {
	if snakes = mode.Bots; r.snakes != nil {
		snakes = min(*r.snakes, max(mode.MaxPlayers, mode.Bots))
	}
	if level = cmp.Or(r.level, protocol.BotsMatched); level == protocol.BotsMatched {
		level = usualLevel(mode)
	}
	return snakes, level
}

// options names only what differs from the mode, since any option unranks a room.
func (r rivals) options(mode protocol.ModeInfo) (options protocol.Options) {
	if mode.Bots == 0 {
		return options
	}
	snakes, level := r.in(mode)
	if snakes != mode.Bots {
		options.Bots = &snakes
	}
	if level != usualLevel(mode) && snakes > 0 {
		options.BotLevel = level
	}
	return options
}

// items offers the number of rivals that one person would meet, and their level.
// A mode without bots has neither.
func (r *rivals) items(lang text.Language, info protocol.Info, mode protocol.ModeInfo) []ui.Item {
	if mode.Bots == 0 {
		return nil
	}
	snakes, level := r.in(mode)
	counts := []int{0}
	for n := 2; n <= max(min(mostRivals+1, mode.MaxPlayers), mode.Bots); n++ {
		counts = append(counts, n)
	}
	count := ui.Choice("rivals/number", lang.Say("rivals.title"), snakes, counts, func(snakes int) string {
		if snakes < 2 {
			return lang.Say("common.none")
		}
		return strconv.Itoa(snakes - 1)
	}, func(snakes int) { r.snakes = &snakes })
	return []ui.Item{count, ui.Choice("rivals/level", lang.Say("rivals.level_title"), level, levels(info, mode), lang.BotLevel, func(level string) {
		if r.level = level; level == usualLevel(mode) {
			r.level = protocol.BotsMatched
		}
	})}
}

// levels leaves out the numbered ones for an older server, which matches no rivals in any mode.
func levels(info protocol.Info, mode protocol.ModeInfo) []string {
	var all []string
	if mode.Rivals {
		all = append(all, protocol.BotsMatched)
	}
	for level := 1; level <= protocol.MaxBotLevel && hasRivals(info); level++ {
		all = append(all, strconv.Itoa(level))
	}
	return append(all, string(protocol.Easy), string(protocol.Normal), string(protocol.Hard))
}

func hasRivals(info protocol.Info) bool {
	return slices.ContainsFunc(info.Modes, func(mode protocol.ModeInfo) bool { return mode.Rivals })
}

// note says what the chosen level means.
func (r rivals) note(lang text.Language, mode protocol.ModeInfo) string {
	snakes, level := r.in(mode)
	if snakes < 2 || mode.Bots == 0 {
		return ""
	}
	return lang.BotLevelNote(level)
}
