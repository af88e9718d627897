package screen

import (
	"path/filepath"
	"slices"
	"testing"

	"snake.example/snake/protocol"
)

func TestTheSpeedAndTheMapOfASoloGameOutlastTheClient(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.toml")
	visit := func(flag protocol.Speed, typed string, asked ...string) {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			d.offerRising()
			d.SettingsFile, d.Speed = file, flag
			fromMenu(typed)(d)
			d.hasAsked(asked...)
		})
	}
	visit("", "2 1 right 4", "/ws", `"speed":"rising"`, `"map":"lanes"`)
	visit("", "2 1", "/best", "speed=rising", "map=lanes")
	visit("", "2 1 end enter", "/ws", `"speed":"rising"`, `"map":"lanes"`)
	visit("", "2 2 enter", "/ws", `"speed":"normal"`, `{"private":true}`)
	visit("", "1", "/ws", `"speed":"normal"`)
	visit(protocol.Hard, "2 1 enter", "/ws", `"speed":"hard"`, `"map":"lanes"`)
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		info := d.answers["info"].(protocol.Info)
		info.Maps, d.SettingsFile = nil, file
		d.answer("info", info)
		fromMenu("2 1 enter")(d)
		d.hasAsked("/ws", `"speed":"hard"`, `{"private":true}`)
	})
}

func TestANewRoomTakesTheSpeedOfTheCommandLineOnceItsModeHasIt(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.offerRising()
		d.Speed = protocol.Rising
		openNewRoom(d.App, d.Solo, "otter", evening{})
		d.sees("Normal")
		d.top().(*newRoom).mode = "garden"
		d.sees("Rising")
	})
}

func TestMyGamesNameTheirMapAndWhetherTheyCountThere(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		game := &d.answers["history"].(protocol.History).Games[0]
		game.Map, game.Unranked, game.CountsOnMap = "rooms", protocol.UnrankedOptions, true
		fromMenu("5")(d)
		d.sees("Map", "Rooms", "counts for the best on this map")
		d.lacks("unranked")
	})
}

func TestWhoeverIsOutForGoodLeavesWithoutASave(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*protocol.Frame)
		saves  bool
	}{
		"out":       {func(*protocol.Frame) {}, false},
		"returning": {func(f *protocol.Frame) { f.Goal.Returns = true }, true},
		"in a team": {func(f *protocol.Frame) { f.Teams = 2 }, true},
	} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			seated(crashed(changed(tron(), c.change), 1, protocol.CauseWall, 0)).and("q")(d)
			saved := slices.ContainsFunc(d.seat.sent, func(m protocol.Message) bool { _, is := m.(*protocol.Save); return is })
			if left := d.room == nil; saved != c.saves || left == c.saves {
				t.Errorf("%s: saved is %v, and left is %v", name, saved, left)
			}
		})
	}
}

func TestASaveOfASnakeThatWaitsHasNoLength(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.answers["saves"].(protocol.SaveList).Saves[0].Length = 0
		openSaves(d.App)
		d.sees("Traps")
		d.lacks(" 0 ")
	})
}
