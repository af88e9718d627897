package tournament

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
	"snake.example/snake/server/internal/match"
)

// A game is a match with its players.
type game struct {
	match  *match.Match
	status protocol.Status
	seats  []*seat
	feed   match.Feed
	tape   *match.Tape // nil unless replays are kept
}

// A seat has a player or a built-in bot.
type seat struct {
	protocol.Seat
	player  Player
	builtIn *bot.Bot
	answer  protocol.Dir
	// survived counts the ticks that the snake began alive.
	survived int
}

func (t *tournament) play(ctx context.Context, f fixture) (played Game, tape *match.Tape, err error) {
	g := &game{status: t.rules.Status()}
	// Bots read the frames of a room's first round, whose host sits first.
	g.status.Phase, g.status.Round, g.status.Host = protocol.PhasePlaying, 1, 1
	g.status.MoveMS = int(t.Timeout.Milliseconds())
	if t.Replays != "" || t.Finished != nil {
		g.tape = &match.Tape{}
	}
	defer g.close()
	for _, entrant := range f.entrants {
		if err := t.addSeat(ctx, g, f, &t.Entrants[entrant]); err != nil {
			return Game{}, nil, err
		}
	}
	if g.match, err = t.newMatch(f); err != nil {
		return Game{}, nil, err
	}
	for g.ask(ctx); !g.match.Over() && ctx.Err() == nil; g.ask(ctx) {
		for _, s := range g.seats {
			g.match.Turn(s.ID, s.answer, 0)
			if g.match.Alive(s.ID) {
				s.survived++
			}
			if witness, ok := s.player.(Witness); ok {
				g.match.NoteFault(s.ID, witness.LatestFault())
			}
		}
		if g.match.Step(); g.match.Tick() >= t.MaxTicks {
			g.match.Judge()
		}
	}
	return g.outcome(f), g.tape, context.Cause(ctx)
}

func (t *tournament) addSeat(ctx context.Context, g *game, f fixture, e *Entrant) (err error) {
	s := &seat{Seat: protocol.Seat{ID: len(g.seats) + 1, Name: g.unusedName(e.Name), Color: len(g.seats)}}
	part := Seat{
		Game: t.id + "-" + strconv.Itoa(f.number), You: s.ID, Number: f.number, Log: t.progress.say,
		Report: func(tick int, fault string) { t.progress.say(t.Words.Fault(f.number, tick, e.Name, fault)) },
	}
	if e.Start == nil {
		s.builtIn = bot.New(e.Level)
	} else if s.player, err = e.Start(ctx, part); err != nil {
		return fmt.Errorf("bot %s: %w", e.Name, err)
	}
	g.seats = append(g.seats, s)
	return nil
}

// unusedName numbers names that are the same once they are cut to a snake's.
func (g *game) unusedName(wanted string) string {
	name := protocol.CleanName(wanted)
	for n := 2; slices.ContainsFunc(g.seats, func(s *seat) bool { return s.Name == name }); n++ {
		number := " " + strconv.Itoa(n)
		name = protocol.CleanText(wanted, protocol.MaxNameRunes-len(number)) + number
	}
	return name
}

func (t *tournament) newMatch(f fixture) (*match.Match, error) {
	starters := make([]int, t.Seats)
	for i := range starters {
		starters[i] = i + 1
	}
	// A round without an end starts with the first to come, and the others enter it.
	var late []int
	if t.rules.Endless {
		starters, late = starters[:1], starters[1:]
	}
	m, err := match.New(t.rules, uint64(f.seed), starters)
	if err != nil {
		return nil, err
	}
	for _, id := range late {
		m.Join(id)
	}
	return m, nil
}

// ask shows the present to the players, who think at the same time, and has the
// built-in bots read the game itself.
func (g *game) ask(ctx context.Context) {
	if g.tape != nil || slices.ContainsFunc(g.seats, func(s *seat) bool { return s.player != nil }) {
		g.show()
	}
	var thinking sync.WaitGroup
	for _, s := range g.seats {
		if s.player != nil {
			thinking.Go(func() { s.answer = s.player.Move(ctx, g.feed.Frame()) })
		}
	}
	for _, s := range g.seats {
		if s.builtIn != nil && !g.match.Over() {
			s.answer = match.WireDir(s.builtIn.Move(g.match.Game(), s.ID))
		}
	}
	thinking.Wait()
}

func (g *game) show() {
	frame := g.feed.Draft()
	frame.Status = g.status
	if g.match.Over() {
		for _, id := range g.match.Winners() {
			g.seatOf(id).Wins = 1
		}
		frame.Phase, frame.Results = protocol.PhaseOver, g.standings()
	}
	frame.Snakes = slices.Grow(frame.Snakes[:0], len(g.seats))[:len(g.seats)]
	for i, s := range g.seats {
		frame.Snakes[i].Seat = s.Seat
	}
	g.match.Draw(frame)
	// Any more of a long game would make the file too big to open.
	if g.feed.Show() && g.tape != nil && g.tape.Len() <= replay.MaxBytes/2 {
		g.tape.Add(&g.feed)
	}
}

func (g *game) seatOf(id int) *seat { return g.seats[id-1] }

func (g *game) standings() []protocol.Result {
	return g.match.Results(func(id int) protocol.Seat { return g.seatOf(id).Seat })
}

func (g *game) outcome(f fixture) Game {
	played := Game{Number: f.number, Ticks: g.match.Tick(), Results: make([]Result, len(g.seats))}
	for _, standing := range g.standings() {
		s, r := g.seatOf(standing.ID), &played.Results[standing.ID-1]
		*r = Result{
			Entrant: f.entrants[s.ID-1], Place: standing.Place, Score: standing.Score, Survived: s.survived,
			Death: standing.Death.Cause, By: standing.Death.By,
		}
		if s.player != nil {
			r.Timeouts, r.Crashes, r.BadAnswers = s.player.Faults()
		}
		if witness, ok := s.player.(Witness); ok {
			r.Failure = witness.Failure()
		}
	}
	return played
}

// close lets the players take their time to end side by side.
func (g *game) close() {
	var closing sync.WaitGroup
	for _, s := range g.seats {
		if s.player != nil {
			closing.Go(s.player.Close)
		}
	}
	closing.Wait()
}
