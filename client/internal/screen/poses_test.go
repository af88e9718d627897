package screen

import (
	"fmt"
	"time"

	"snake.example/snake/client/internal/standings"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

func answers() map[string]any {
	at := time.Date(2026, 12, 25, 14, 3, 9, 0, time.Local)
	info := protocol.Info{Protocol: protocol.Subprotocol, Maps: []protocol.MapInfo{{Name: "lanes", Width: 30, Height: 20, Walls: row(24, 9, 20), Layout: "now"}}}
	for i, name := range []string{"race", "survival", "tron", "arena", "battlesnake", "classic", "pond", "traps", "garden"} {
		info.Modes = append(info.Modes, protocol.ModeInfo{Name: name, Width: 30, Height: 20, Solo: i > 4, Rivals: i != 4, MaxPlayers: 8, Goals: protocol.Goals{Normal: goalOf(name)}})
		if i <= 4 {
			info.Modes[i].Bots = 4
		}
	}
	info.Unlisted = []protocol.ModeInfo{{Name: "daily", Width: 30, Height: 20, Solo: true, Daily: true, MaxPlayers: 1}}
	var recorder replay.Recorder
	for _, f := range []*protocol.Frame{race(), crashed(race(), 2, protocol.CauseSnake, 1), results()} {
		recorder.Frame(protocol.Encode(f))
	}
	return map[string]any{
		"info": info,
		"me":   protocol.Profile{Rating: 432, Level: 4, Rated: 7},
		"leaders": protocol.LeaderList{Leaders: []protocol.Leader{
			{Name: "小明", Rating: 1520, Wins: 4, Games: 5}, {Name: "ada", Rating: 1432, Wins: 1, Games: 5}, {Name: "guest", Games: 2},
		}},
		"links":        protocol.LinkCode{Code: "K7M-20X-Q1V", Seconds: 300},
		"links/redeem": protocol.Linked{Name: "Robin", Games: 3},

		"daily": today(),
		"best":  protocol.Best{Score: 5},
		"rooms": protocol.RoomList{Rooms: []protocol.RoomInfo{
			{Name: "otter", Mode: "race", Phase: protocol.PhaseLobby, Players: 2, MaxPlayers: 8, Locked: true},
			{Name: "三年二班", Mode: "arena", Phase: protocol.PhasePlaying, Players: 31, MaxPlayers: 100},
		}},
		"history": protocol.History{Total: 3, Games: []protocol.Game{
			{Number: 3, Mode: "tron", At: at, Place: 3, Merit: 43, Unit: protocol.UnitSeconds, Unranked: protocol.UnrankedKick},
			{Number: 2, Score: 20, Mode: "race", At: at, Won: true, Ranked: true, Replay: "r1", Rating: 432, RatingChange: 21},
			{Number: 1, Score: 7, Mode: "garden", Speed: protocol.Hard, At: at.Add(-time.Hour)},
		}},
		"scores":     protocol.ScoreList{Scores: []protocol.Score{{Name: "小明", Score: 21, At: at}, {Name: "ada", Score: 20, At: at, Millis: 48300}}},
		"saves":      protocol.SaveList{Saves: []protocol.SaveInfo{{ID: "s1", Mode: "traps", Score: 6, Length: 9, At: at, Practice: true}}},
		"replays":    protocol.ReplayList{Replays: []protocol.ReplayInfo{{ID: "r1", Mode: "race", Names: []string{"ada", "小明"}, At: at, Score: 20, Millis: 48_300}}},
		"replays/r1": recorder.File(),
	}
}

// row is a body that heads right.
func row(x, y, length int) (cells []protocol.Cell) {
	for i := range length {
		cells = append(cells, protocol.Cell{X: x - i, Y: y})
	}
	return cells
}

func game(mode string, w, h int, names ...string) *protocol.Frame {
	f := &protocol.Frame{Tick: 380, Food: []protocol.Food{{X: w - 3, Y: 1, Size: 1}}, Status: protocol.Status{
		Phase: protocol.PhasePlaying, Mode: mode, Width: w, Height: h, TickMS: 120, Round: 1, MaxPlayers: 100, Host: 1,
		Ranked: true, Private: len(names) == 1, Wrap: mode == "pond" || mode == "arena",
	}}
	f.Goal = goalOf(mode)
	for i, name := range names {
		f.Snakes = append(f.Snakes, protocol.Snake{
			Seat:  protocol.Seat{ID: i + 1, Name: name, Color: i, Bot: i > 1, Level: max(i-1, 0) % 7 * 2},
			Alive: true, Score: 7 + i*5%8, Health: 100, Dir: protocol.Right, Body: row(min(8+i*3%15, w-2), (3+2*i)%h, 5),
		})
	}
	return placed(f)
}

func placed(f *protocol.Frame) *protocol.Frame {
	for i := range f.Snakes {
		f.Snakes[i].Place = 1
		for _, rival := range f.Snakes {
			if rival.Score > f.Snakes[i].Score {
				f.Snakes[i].Place++
			}
		}
	}
	return f
}

func goalOf(mode string) protocol.Goal {
	return map[string]protocol.Goal{
		"race":     {Kind: protocol.GoalPoints, Points: 20, Seconds: 180, Returns: true, CrashPercent: 50},
		"survival": {Kind: protocol.GoalOutlast, Unit: protocol.UnitSeconds, Hunger: true, EdgesSeconds: 48, EdgesTick: 400, EdgesEveryTicks: 40},
		"tron":     {Kind: protocol.GoalOutlast, Unit: protocol.UnitSeconds, Trails: true},
		"arena":    {Kind: protocol.GoalEndless, Returns: true},
		"classic":  {Kind: protocol.GoalLength, Length: 600},
		"pond":     {Kind: protocol.GoalLength, Length: 500, Harmless: true},
		"traps":    {Kind: protocol.GoalScore, PointsPerTrap: 2},
	}[mode]
}

func race() *protocol.Frame {
	f := game("race", 30, 20, "ada", "小明", "Viper", "Cobra")
	f.Target, f.TimeLimit, f.Bots = 20, 1500, 4
	return f
}

func arena() *protocol.Frame {
	names := []string{"ada"}
	for i := range 24 {
		names = append(names, fmt.Sprint("snake ", i))
	}
	return game("arena", 96, 64, names...)
}

func inPhase(f *protocol.Frame, phase protocol.Phase) *protocol.Frame {
	f.Phase = phase
	return f
}

func lobby() *protocol.Frame {
	f := inPhase(race(), protocol.PhaseLobby)
	f.Snakes[1].Ready, f.Countdown = true, 8
	return f
}

func results() *protocol.Frame {
	f := inPhase(race(), protocol.PhaseOver)
	f.Tick, f.Winners, f.Replay, f.Snakes[1].Score, f.Snakes[1].Wins = f.Tick+2, []int{2}, "r1", 20, 1
	for _, row := range standings.Of(placed(f)) {
		row.Merit, row.Food, row.Crashes, row.KnockOuts, row.Level = row.Score, row.Score+2*row.ID, row.ID%3, row.ID/2, f.Snake(row.ID).Level
		if !row.Bot {
			row.Rating, row.RatingChange = 400+130*row.ID, 47*row.ID-65
		}
		f.Results = append(f.Results, row)
	}
	return f
}

// crashed is the next frame, in which a snake has died.
func crashed(before *protocol.Frame, id int, cause protocol.Cause, by int) *protocol.Frame {
	f := before.Clone()
	f.Tick++
	s := f.Snake(id)
	s.Alive, s.Body, s.Death = false, nil, protocol.Death{Cause: cause, By: by, At: f.Neighbor(s.Body[0], s.Dir)}
	return f
}

// withRecord ends a game of one with the server's word that it is their best.
func withRecord(f *protocol.Frame) *protocol.Frame {
	s := f.Snakes[0]
	f.Results = []protocol.Result{{ID: s.ID, Name: s.Name, Place: 1, Score: s.Score, Merit: s.Score, Death: s.Death, Record: true}}
	return f
}

// crowd is the second race of five among so many people, in which ada is last.
func crowd(people int) *protocol.Frame {
	names := []string{"ada", "小明"}
	for len(names) < people {
		names = append(names, fmt.Sprintf("guest %02d", len(names)+1))
	}
	f := game("race", 64, 38, names...)
	f.Target, f.Fit, f.MaxPlayers, f.Series = 20, true, 32, &protocol.Series{Rounds: 5, Played: 1, Next: "tron"}
	for i := range f.Snakes {
		s := &f.Snakes[i]
		s.Bot, s.Level, s.Score, s.Body = false, 0, (i*7%people+1)/2, row(6+i*7%8*8, 3+(i+i/8)%8*4+i/16*2, 4)
	}
	return placed(f)
}

func inTeams(f *protocol.Frame, teams int) *protocol.Frame {
	f.Teams, f.Goal.Points, f.Target = teams, 44, 44
	for i := range f.Snakes {
		s := &f.Snakes[i]
		s.Team, s.Color = i%teams+1, i%teams
		s.Place = 1 + (teams-s.Team)*len(f.Snakes)/teams
	}
	return f
}

// afterRound ends f as that round of its series, which each earlier one has ended like.
func afterRound(f *protocol.Frame, played int) *protocol.Frame {
	f.Tick, f.Phase, f.Series.Played, f.Countdown = f.Tick+1, protocol.PhaseOver, played, 7
	for _, row := range standings.Of(f) {
		gained := len(f.Snakes) - row.Place + 1
		row.Merit = row.Score
		f.Results = append(f.Results, row)
		f.Series.Standings = append(f.Series.Standings, protocol.Standing{
			ID: row.ID, Name: row.Name, Color: row.Color, Team: row.Team, Place: row.Place, Points: played * gained, Gained: gained,
		})
		if row.Place == 1 {
			f.Winners = append(f.Winners, row.ID)
		}
	}
	for _, team := range standings.Teams(f) {
		gained := f.Teams - team.Place + 1
		f.Series.Teams = append(f.Series.Teams, protocol.Standing{Team: team.Number, Place: team.Place, Points: played * gained, Gained: gained})
	}
	if played == f.Series.Rounds {
		f.Series.Champions, f.Series.TieBreak, f.Countdown = f.Winners, protocol.TieBreakWins, 0
	}
	return f
}
