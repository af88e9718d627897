package tournament

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

// A scripted player keeps what it was shown.
type scripted struct {
	move   func(*protocol.Frame) protocol.Dir
	frames []*protocol.Frame
	closed bool
}

func (s *scripted) Move(_ context.Context, frame *protocol.Frame) protocol.Dir {
	s.frames = append(s.frames, frame.Clone())
	return s.move(frame)
}

func (*scripted) Faults() (timeouts, crashes, badAnswers int) { return 1, 2, 3 }
func (s *scripted) Close()                                    { s.closed = true }

func (s *scripted) as(name string) Entrant {
	return Entrant{Name: name, Start: func(context.Context, Seat) (Player, error) { return s, nil }}
}

func straight(*protocol.Frame) protocol.Dir { return "" }

func oneGame(mode string, entrants ...Entrant) Config {
	return Config{Entrants: entrants, Mode: mode, Seed: 1, Games: 1, Seats: len(entrants), Jobs: 1, MaxTicks: 500}
}

func TestTheReplayHoldsWhatThePlayersSawAndTheTableItsResults(t *testing.T) {
	player := &scripted{move: straight}
	config := oneGame("tron", player.as("a name that is longer than a snake's"), Entrant{Name: "a name that is longer than that", Level: bot.Normal})
	config.Replays = t.TempDir()
	table, err := Run(t.Context(), config)
	if err != nil || !player.closed {
		t.Fatalf("got %v; closed: %v", err, player.closed)
	}
	file, err := os.Open(filepath.Join(config.Replays, "game-1.replay"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	recording, err := replay.Read(file)
	if err != nil || recording.Len() != len(player.frames) {
		t.Fatalf("the player saw %d frames; the replay: %v", len(player.frames), err)
	}
	for i, frame := range recording.All() {
		if seen := player.frames[i]; frame.Tick != i || !frame.Equal(seen) || frame.Snakes[0].Place != seen.Snakes[0].Place {
			t.Fatalf("frame %d is %+v, and the player saw %+v", i, frame, seen)
		}
	}
	last := player.frames[len(player.frames)-1]
	if last.Phase != protocol.PhaseOver || len(last.Results) != 2 || last.Results[1].Place != 2 || last.Results[0].Name == last.Results[1].Name {
		t.Errorf("the game ended with %+v", last)
	}
	if mine := table.Rows[0]; mine != (Row{Name: mine.Name, Games: 1, Timeouts: 1, Crashes: 2, BadAnswers: 3}) || table.Rows[1].Wins != 1 {
		t.Errorf("the rows are %+v", table.Rows)
	}
}

func TestThoseWhoDieLastTogetherDraw(t *testing.T) {
	reverseOn := func(tick int) Entrant {
		return Entrant{Start: func(_ context.Context, seat Seat) (Player, error) {
			return &scripted{move: func(f *protocol.Frame) protocol.Dir {
				if f.Tick == tick {
					return f.Snake(seat.You).Dir.Opposite()
				}
				return []protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left}[f.Tick%4]
			}}, nil
		}}
	}
	table, err := Run(t.Context(), oneGame("battlesnake", reverseOn(3), reverseOn(5), reverseOn(5)))
	var draws []int
	for _, row := range table.Rows {
		draws = append(draws, row.Draws+10*row.Wins)
	}
	if err != nil || !slices.Equal(draws, []int{0, 1, 1}) {
		t.Errorf("the rows are %+v (%v)", table.Rows, err)
	}
}

func TestAGameThatIsCutOffGoesToTheBestScore(t *testing.T) {
	idle := &scripted{move: straight}
	config := oneGame("pond", idle.as("idle"), Entrant{Name: "normal", Level: bot.Normal})
	config.MaxTicks = 200
	table, err := Run(t.Context(), config)
	if last := idle.frames[len(idle.frames)-1]; err != nil || last.Tick != 200 || last.Phase != protocol.PhaseOver || table.Rows[1].Wins != 1 {
		t.Errorf("it ended on tick %d with %+v (%v)", last.Tick, table.Rows, err)
	}
}

func TestAGameThatIsInterruptedDoesNotCount(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	player := &scripted{move: func(*protocol.Frame) protocol.Dir { cancel(); return "" }}
	if table, err := Run(ctx, oneGame("pond", player.as("a"), Entrant{})); !errors.Is(err, context.Canceled) || table.Games != 0 || !player.closed {
		t.Errorf("got %+v, %v", table, err)
	}
}

func TestWhatKeepsAGameFromStartingIsNamed(t *testing.T) {
	broken := Entrant{Name: "b", Start: func(context.Context, Seat) (Player, error) { return nil, errors.New("no such program") }}
	unknownMap := oneGame("race", Entrant{}, Entrant{})
	unknownMap.Map = "moon"
	for want, config := range map[string]Config{
		"bot b: no such program": oneGame("race", Entrant{}, broken),
		`no mode "chess"`:        oneGame("chess", Entrant{}, Entrant{}),
		`no map "moon"`:          unknownMap,
		"from 2 bots":            oneGame("race", Entrant{}),
		"at least 1":             {Entrants: make([]Entrant, 2), Seats: 2},
		"played alone":           {Entrants: make([]Entrant, 2), Seats: 2, Mode: "daily"},
	} {
		if _, err := Run(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

type crashed struct{ scripted }

func (*crashed) LatestFault() protocol.Cause { return protocol.CauseBotCrash }
func (*crashed) Failure() string             { return "crashed: no such thing" }

func TestABotThatNeverMovesComesLastAndItsDeathIsPutDownToThat(t *testing.T) {
	broken := &crashed{scripted{move: straight}}
	// This one turns into its own neck at once, and so is outlasted.
	hasty := Entrant{Name: "hasty", Start: func(_ context.Context, seat Seat) (Player, error) {
		return &scripted{move: func(f *protocol.Frame) protocol.Dir { return f.Snake(seat.You).Dir.Opposite() }}, nil
	}}
	config := oneGame("battlesnake", Entrant{Name: "broken", Start: func(context.Context, Seat) (Player, error) { return broken, nil }},
		hasty, Entrant{Name: "normal", Level: bot.Normal})
	config.KeepGames = true
	table, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	if last := table.Standings[2]; last.Name != "broken" || last.Failure != "crashed: no such thing" || last.Rating != 0 {
		t.Errorf("the standings are %+v", table.Standings)
	}
	end := broken.frames[len(broken.frames)-1]
	for seat, r := range table.Played[0].Results {
		want := []protocol.Cause{protocol.CauseBotCrash, protocol.CauseSelf, ""}[r.Entrant]
		if r.Death != want || end.Snakes[seat].Death.Cause != want || r.Entrant == 1 && r.Survived != 2 {
			t.Errorf("%+v ended as %+v", r, end.Snakes[seat])
		}
	}
}

func TestEachGameHasOneIDThatNoOtherTournamentUses(t *testing.T) {
	seatsByID := map[string]int{}
	entrant := Entrant{Start: func(_ context.Context, seat Seat) (Player, error) {
		seatsByID[seat.Game]++
		return &scripted{move: straight}, nil
	}}
	config := oneGame("tron", entrant, entrant)
	config.Games = 3
	for range 2 {
		if _, err := Run(t.Context(), config); err != nil {
			t.Fatal(err)
		}
	}
	if len(seatsByID) != 6 {
		t.Errorf("six games of two had the ids %v", seatsByID)
	}
}
