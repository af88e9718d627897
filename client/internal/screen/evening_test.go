package screen

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

func onTheWall(d *desk) { d.seat.watching, d.room.wall = true, true }

func largeWindow(d *desk) { d.w, d.h = 200, 60 }

func eveningUses() []use {
	newRoom, gathering := fromMenu("3 1"), seated(changed(inPhase(crowd(4), protocol.PhaseLobby), func(f *protocol.Frame) { f.Series.Played = 0 }))
	between, teams := seated(afterRound(crowd(4), 2)), seated(inPhase(inTeams(crowd(4), 2), protocol.PhaseLobby))
	held := seated(changed(afterRound(crowd(4), 2), func(f *protocol.Frame) { f.Series.Held = true }))
	wall, colors := step(largeWindow).then(gathering).then(onTheWall), seated(lobby()).and("o")
	withBrowser := func(d *desk) {
		d.Browse = func(link string) error { return fmt.Errorf("nothing opens %s", link) }
	}
	return []use{
		{"rooms/game-night", fromMenu("3"), "", "Start a game night", shows("5 rounds")},
		{"evening/rounds", newRoom, "", "Rounds", shows("‹ 3 rounds ›").and(shows("Mix the modes"))},
		{"evening/mix", fromMenu("3 3"), "", "Mix the modes", shows("‹ Yes ›")},
		{"evening/teams", newRoom, "", "Teams", shows("‹ 2 teams ›")},
		{"new-room/open", fromMenu("3 3 down down down down right down left home"), "", "Open it", asks(`"options":{"fit":true,"rounds":5,"mix":true,"teams":4}`)},
		{"lobby/start", gathering, "g", "G start now", sends(&protocol.Start{})},
		{"lobby/big-screen", gathering.then(withBrowser), "b", "B big screen", shows("example.org/tv/otter). Open")},
		{"lobby/hold", between, "space", "Space hold", sends(&protocol.Pause{Paused: new(true)})},
		{"lobby/hold", held, "space", "Space go on", sends(&protocol.Pause{Paused: new(false)})},
		{"lobby/last-round", between, "tab", "Tab last round", shows("Knock-outs")},
		{"people/hold", between.and("m"), "", "Hold the next", sends(&protocol.Pause{Paused: new(true)})},
		{"people/start", between.and("m"), "", "Start now", sends(&protocol.Start{})},
		{"people/end-series", between.and("m"), "", "End the series", shows("Whoever leads")},
		{"question/yes", between.and("m down down enter"), "enter", "Enter yes", sends(&protocol.End{})},
		{"people/map", between.and("m"), "", "Map", shows("‹ Lanes ›")},
		{"people/apply", gathering.and("m down down down down down right down right down right down right"), "", "Apply",
			sends(&protocol.Setup{Rounds: new(7), Mix: new(true), Teams: new(2), Map: new("lanes")})},
		{"people/leaders", between.and("m"), "", "Leaders", asks("/leaders", "room=otter")},
		{"people/teams", teams.and("m"), "", "Arrange the teams", shows("Deal the teams")},
		{"teams/deal", teams.and("m down down enter"), "", "Deal the teams", sends(&protocol.Team{})},
		{"teams/move", teams.and("m down down enter end"), "right", "guest 04  ", sends(&protocol.Team{ID: 4, Team: 1})},
		{"person/team", teams.and("m end up enter"), "", "Move to Team Cyan", sends(&protocol.Team{ID: 4, Team: 1})},
		{"lobby/color", seated(lobby()), "o", "O colour", shows("Colour 1")},
		{"colors/across", colors, "right", "→", shows("小明 has this one")},
		{"colors/down", colors, "up", keysOnly, shows("Colour 25")},
		{"colors/choose", colors.and("left"), "enter", "Enter choose", sends(&protocol.Color{Color: 31})},
		{"colors/back", colors, "esc", "Esc back", hides("Colour 1")},
		{"settings/color", fromMenu("7"), "", "Colour", shows("Colour 1")},
		{"menu/quick-race", fromMenu("7").then(func(d *desk) { d.clickOn("Colour") }).and("left enter esc home"), "", "Quick race", asks(`"color":31`, `"fit":true`)},
		{"wall/hints", wall, "x", "Scan to join", shows("Tab show the controls")},
		{"wall/controls", wall, "tab", keysOnly, shows("T chat")},
		{"wall/leave", wall, "esc", keysOnly, shows("Quick race")},
	}
}

func TestEveryoneOfACrowdIsListedAndTheViewerAlways(t *testing.T) {
	single := func(f *protocol.Frame) *protocol.Frame { return changed(f, func(f *protocol.Frame) { f.Series = nil }) }
	for name, f := range map[string]*protocol.Frame{
		"lobby": inPhase(crowd(32), protocol.PhaseLobby), "lobby in teams": inPhase(inTeams(crowd(32), 4), protocol.PhaseLobby),
		"results": single(afterRound(crowd(32), 1)), "results in teams": single(afterRound(inTeams(crowd(32), 3), 1)),
		"standings": afterRound(crowd(32), 2), "podium": afterRound(crowd(32), 5),
	} {
		for i := range f.Snakes[2:] {
			f.Snakes[i+2].Name = fmt.Sprintf("g%02d.", i+3)
		}
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			d.show(f)
			for _, s := range f.Snakes {
				d.sees(s.Name)
			}
			if d.w, d.h = 50, 15; !shows("ada")(d) || !shows(" more ")(d) && !shows("g32.")(d) {
				t.Errorf("the small %s is:\n%s", name, d.look())
			}
		})
	}
}

func TestInACrowdOnesOwnSnakeLooksLikeNoOtherAndNeighboursAreNamed(t *testing.T) {
	for look, body := range map[theme.Theme]string{{}: "▓▓▓▓▓▓:>", {ASCII: true}: "HHHHHH:>"} {
		atDesk(t, 80, 24, "en", look, func(d *desk) {
			d.show(crowd(32))
			d.sees(body, " you ", "Rank 32 of 32", "Round 2 of 5")
			var board string
			for line := range strings.Lines(d.look()) {
				board += grid.Cut(line, 62)
			}
			if strings.Count(board, body[:len(body)-2]) != 1 || !strings.Contains(board, "guest") {
				t.Errorf("the picture is:\n%s", d.look())
			}
		})
	}
}

func TestASeriesAndItsTeamsSayHowTheyStand(t *testing.T) {
	lateComer := changed(crowd(4), func(f *protocol.Frame) { f.Snakes[0] = protocol.Snake{Seat: protocol.Seat{ID: 1, Benched: true}} })
	tooFew := changed(inPhase(inTeams(crowd(2), 3), protocol.PhaseLobby), func(f *protocol.Frame) { f.TooFew = true })
	countdown := changed(inPhase(inTeams(crowd(6), 2), protocol.PhaseCountdown), func(f *protocol.Frame) { f.Tick = 0 })
	for f, want := range map[*protocol.Frame][]string{
		inTeams(crowd(12), 2):               {"first team to 44", "Team Gold", "21/44", "Team Cyan", "15/44"},
		countdown:                           {"You are in Team Cyan."},
		lateComer:                           {"You enter at the next round."},
		tooFew:                              {"Team Pink", "Each team needs a player."},
		afterRound(crowd(3), 2):             {"Rank 3 of 3", "After round 2 of 5", "+3 6", "ada you host", "+1 2", "Next: Tron in 7 s"},
		afterRound(inTeams(crowd(6), 2), 2): {"Team Gold wins!", "Rank 2 of 2", "+2 4", "+1 2"},
		afterRound(inTeams(crowd(6), 2), 5): {"Team Gold is the champion!", "more rounds won", "2 · 5 points", "1 · 10 points", "a new series"},
	} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			d.show(f)
			d.seesInOrder(want...)
		})
	}
}

func TestWhoeverDoesNotFitSeesTheirPlaceInLine(t *testing.T) {
	for _, phase := range []protocol.Phase{protocol.PhaseLobby, protocol.PhasePlaying} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			d.show(inPhase(crowd(32), phase))
			d.seat.watching, d.seat.queued, d.seat.audience.Line = true, true, []int{48, 49, 50}
			d.sees("You are number 3 in line", "3 in line")
			d.seat.audience.Line = []int{50}
			d.sees("You are next in line")
		})
	}
}

func TestOnlyAColourThatWasGivenIsRemembered(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.SettingsFile = filepath.Join(t.TempDir(), "settings.toml")
		seated(lobby()).and("o right enter").then(refusing(protocol.CodeColorTaken))(d)
		if d.sees("The server says no."); d.settings.Color != 0 {
			t.Errorf("the colour is %d", d.settings.Color)
		}
		d.press("down", "enter")
		d.seat.answer <- client.Answer{}
		d.look()
		if kept, problems := settings.Load(d.SettingsFile); kept.Color != 10 || problems != nil {
			t.Errorf("the file has colour %d, and %v", kept.Color, problems)
		}
	})
}

func TestTheBigScreenReplaysTheFinishAndShowsNoControls(t *testing.T) {
	atDesk(t, 200, 60, "en", rich, func(d *desk) {
		before := changed(crowd(12), func(f *protocol.Frame) { f.Tick-- })
		d.show(before)
		onTheWall(d)
		d.show(crowd(12), afterRound(crowd(12), 2))
		for _, stage := range []struct {
			wait  time.Duration
			shows string
		}{{0, "guest 12"}, {lastLook, "slow motion"}, {5 * time.Second, "Scan to join"}} {
			time.Sleep(stage.wait)
			if d.sees(stage.shows, "example.org/r/otter"); shows("Esc")(d) {
				t.Errorf("a control shows in:\n%s", d.look())
			}
		}
		if d.settings.HideInvitation = true; shows("otter")(d) || shows("Scan")(d) {
			t.Errorf("the invitation shows in:\n%s", d.look())
		}
	})
}

func TestFlagsThatCannotGoTogetherAreRefusedWithTheCause(t *testing.T) {
	for want, config := range map[string]Config{
		"--rounds is 26, but must be from 1 to 25":   {Rounds: 26},
		"--rounds is -1, but must be from 1 to 25":   {Rounds: -1},
		"--teams is 1, but must be from 2 to 4":      {Teams: 1},
		"--seats is 101, but must be from 1 to 100":  {Room: "den", Seats: 101},
		"--seats needs --room":                       {Seats: 4},
		"--mix needs --rounds":                       {Mix: true},
		"--seats is 2, but --teams needs at least 3": {Room: "den", Seats: 2, Teams: 3},
		"--seats is 1, but --second needs":           {Room: "den", Seats: 1, Second: "bob"},
		"--second takes a name":                      {Second: " \x1b"},
		"--second is for players":                    {Second: "bob", Watch: true},
		"--rounds is for players":                    {Rounds: 3, Watch: true},
	} {
		if err := config.Check(text.English); codeOf(err) != protocol.CodeBadOption || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
