package screen

import (
	"cmp"
	"slices"

	"snake.example/snake/client/internal/settings"
	"snake.example/snake/protocol"
)

// A soloChoice is how a mode is set up under Solo. It outlasts the visit.
type soloChoice struct {
	speed   protocol.Speed
	mapName string
	rivals  rivals
}

// recallChoice returns the latest choice for a mode, as far as this server offers it.
// A speed from the command line comes before that of an earlier visit.
func recallChoice(a *App, offered catalog, mode protocol.ModeInfo) soloChoice {
	choice, made := a.soloChoices[mode.Name]
	if !made {
		stored := settings.LoadSolo(a.soloFile())[mode.Name]
		choice = soloChoice{speed: cmp.Or(a.Speed, stored.Speed), mapName: stored.Map, rivals: rivals{stored.Snakes, stored.Level}}
		a.soloChoices[mode.Name] = choice
	}
	if choice.speed = speedIn(mode, choice.speed); !slices.Contains(offered.mapNames(), choice.mapName) {
		choice.mapName = ""
	}
	if snakes := choice.rivals.snakes; snakes != nil && *snakes < 0 {
		choice.rivals.snakes = nil
	}
	if !slices.Contains(levels(offered.Info, mode), choice.rivals.level) {
		choice.rivals.level = ""
	}
	return choice
}

// remember keeps the choice for the next game, and the next visit.
func (c soloChoice) remember(a *App, mode protocol.ModeInfo) {
	a.soloChoices[mode.Name] = c
	file, options := a.soloFile(), c.rivals.options(mode)
	chosen := settings.Solo{Snakes: options.Bots, Level: options.BotLevel, Map: c.mapName}
	if c.speed != protocol.Normal {
		chosen.Speed = c.speed
	}
	if file == "" || settings.LoadSolo(file)[mode.Name] == chosen {
		return
	}
	if err := settings.StoreSolo(file, mode.Name, chosen); err != nil {
		a.announce(a.say("setup.not_kept", "file", file, "reason", err))
	}
}
