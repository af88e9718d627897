package screen

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

var classicRise = protocol.Rise{StartMS: 200, FloorMS: 70, Points: 50}

// offerRising gives the speed to the solo modes.
func (d *desk) offerRising() {
	info := d.answers["info"].(protocol.Info)
	for i, mode := range info.Modes {
		if mode.Solo {
			info.Modes[i].Goals.Rising = protocol.Goal{Kind: protocol.GoalScore, Rise: classicRise}
		}
	}
}

func (d *desk) hasAsked(parts ...string) {
	d.t.Helper()
	d.look()
	if !slices.ContainsFunc(d.asked(), func(request string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(request, part) })
	}) {
		d.t.Errorf("%q is not among %q", parts, d.asked())
	}
}

func TestMenusOfferRisingOnlyWhereTheServerHasIt(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		fromMenu("2 1")(d)
		d.lacks("Rising")
	})
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.offerRising()
		d.Speed = protocol.Rising
		fromMenu("2 end enter")(d)
		d.lacks("Rising")
		d.press("esc", "esc", "5", "tab", "left", "left", "left", "left")
		d.sees("4 Rising")
		d.press("4")
		d.hasAsked("/scores", "speed=rising")
		d.press("right", "right")
		d.sees("Race · Normal")
		d.press("esc", "2", "1")
		d.sees("Rising", "from 5.0", "14.3")
		d.press("enter")
		d.hasAsked("/ws", `"speed":"rising"`)
	})
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.offerRising()
		d.Speed = protocol.Rising
		fromMenu("1")(d)
		d.hasAsked("/ws", `"speed":"normal"`)
	})
}

func risen(tickMS int) *protocol.Frame {
	f := game("classic", 30, 20, "ada")
	f.Speed, f.Goal.Rise, f.TickMS, f.Tick, f.PaceTick, f.PaceMillis = protocol.Rising, classicRise, tickMS, 500, 400, 60_000
	return f
}

func TestThePaceAndTheTrueTimeAreInView(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		seated(risen(100))(d)
		d.sees("Pace", "10.0/s", "1:10")
	})
	atDesk(t, 50, 15, "zh", rich, func(d *desk) {
		seated(risen(125))(d)
		d.sees("8.0 格/秒")
	})
}

func TestAHostsChangeOfModeLeavesRisingBehind(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.offerRising()
		seated(inPhase(risen(200), protocol.PhaseLobby))(d)
		p := &people{room: d.room, catalog: catalog{Info: d.answers["info"].(protocol.Info)}, mode: "race"}
		if speed := p.setup().Speed; speed != protocol.Normal {
			t.Errorf("a race is asked for at the speed %q", speed)
		}
		if p.mode = "pond"; p.setup().Speed != "" {
			t.Errorf("another classic is asked for at the speed %q", p.setup().Speed)
		}
	})
}

func TestAReplayKeepsTimeAsItsPaceChanges(t *testing.T) {
	var recorder replay.Recorder
	for tick := range 151 { // ten seconds at each pace
		f := risen(100)
		if f.Tick, f.PaceTick, f.PaceMillis = tick, 50, 10_000; tick < 50 {
			f.TickMS, f.PaceTick, f.PaceMillis = 200, 0, 0
		}
		recorder.Frame(protocol.Encode(f))
	}
	recording, err := replay.Read(bytes.NewReader(recorder.File()))
	if err != nil {
		t.Fatal(err)
	}
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.open(newViewer(d.App, recording))
		d.sees("0:00 / 0:20")
		d.press("4")
		d.sees("0:08 / 0:20", "5.0/s")
		d.press("right")
		d.sees("0:13 / 0:20", "10.0/s")
		time.Sleep(2 * time.Second)
		d.sees("0:15 / 0:20")
	})
}

func TestTheChoiceOfRivalsOutlastsTheClient(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.toml")
	for _, visit := range []struct{ level, key string }{{"Matched", "right"}, {"Level 1", "left"}, {"Matched", "right"}} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			d.SettingsFile = file
			fromMenu("2 5 end")(d)
			d.sees(visit.level)
			d.press(visit.key, "enter")
		})
	}
}

func TestAClashOfOptionsIsWordedInChinese(t *testing.T) {
	atDesk(t, 80, 24, "zh", rich, func(d *desk) {
		refusal := &protocol.Error{Code: protocol.CodeBadOption, Message: "never ends", Reason: protocol.ReasonEndlessTeams}
		if words := d.explain(refusal); !strings.Contains(words, "没有队伍能获胜") || strings.Contains(words, "never") {
			t.Errorf("got %q", words)
		}
		if refusal.Reason = "newer"; !strings.Contains(d.explain(refusal), "never ends") {
			t.Errorf("an unknown reason gives %q", d.explain(refusal))
		}
	})
}

func TestTheBestOnAMapIsShownBeforeAndDuringTheGame(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		fromMenu("2 1 right")(d)
		d.sees("Best on this map: 5")
		d.hasAsked("/best", "map=lanes", "layout=now", "speed=normal")
		d.answers["info"].(protocol.Info).Maps[0].Layout = ""
		d.backToMenu()
		d.press("2", "1", "right")
		d.sees("Lanes")
		d.lacks("Best") // an older server would answer with the ranked best
	})
	for want, f := range map[string]*protocol.Frame{"Best on this map: 5 s": tron(), "Best  ": game("classic", 30, 20, "ada")} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			f.Map, f.Layout, f.Ranked, f.Unranked = "lanes", "then", false, protocol.UnrankedOptions
			seated(f)(d)
			d.sees(want, "on this map")
			d.lacks("unranked")
			d.hasAsked("/best", "map=lanes", "layout=then")
		})
	}
}
