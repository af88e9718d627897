package room

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

var contestPlayers = flag.Int("players", 12, "how many simulated players of each skill TestRoundsAreAContest follows")

const (
	firstRounds = 3
	laterRounds = 7
)

// A listener answers pings, and reads nothing.
type listener struct{ ping byte }

func (l *listener) Send(p Packet)       { l.ping = max(l.ping, p.Ping) }
func (*listener) Close(*protocol.Error) {}

// career lets a newcomer play round after round in one room, and returns the last
// frame of each.
func career(t *testing.T, mode string, who model, seed uint64) (ends []*protocol.Frame) {
	tb := newTable(t, mode, protocol.Options{})
	tb.core.env.Rand, tb.core.env.Checkpoints = rand.New(rand.NewPCG(seed, 1)), false
	peer, random := &listener{}, rand.New(rand.NewPCG(seed, 2))
	m, _ := tb.core.Join(Entrant{Name: "ada", Peer: peer, Steps: true}, tb.now)
	for range firstRounds + laterRounds {
		expect(t, "refusal", tb.core.Handle(m, &protocol.Ready{}, tb.now), nil)
		playing := &sitting{model: who, random: random, id: m.seat.ID}
		f := tb.core.publisher.feed.Frame()
		for ; f.Phase != protocol.PhaseOver; f = tb.core.publisher.feed.Frame() {
			if f.Phase == protocol.PhasePlaying {
				if dir := playing.key(f); dir != "" {
					expect(t, "refusal", tb.core.Handle(m, &protocol.Turn{Dir: dir}, tb.now), nil)
				}
			}
			tb.core.Receipt(m, peer.ping, tb.now)
			peer.ping = 0
			tb.ticks(1)
		}
		ends = append(ends, f.Clone())
	}
	return ends
}

type contestFigures struct {
	// earlyWin is the share of newcomers who win one of their first rounds, and
	// laterWins the share of the rounds after those that are won.
	earlyWin, laterWins float64
	lengths             []time.Duration
	medianRating        int
}

func contest(t *testing.T, mode string, who model, players int) (figures contestFigures) {
	var ratings []int
	for seed := range uint64(players) {
		wonEarly := false
		for i, f := range career(t, mode, who, seed) {
			won := slices.Contains(f.Winners, f.Host)
			if wonEarly = wonEarly || won && i < firstRounds; won && i >= firstRounds {
				figures.laterWins += 1 / float64(players*laterRounds)
			}
			figures.lengths = append(figures.lengths, time.Duration(f.Tick*f.TickMS)*time.Millisecond)
			ratings = append(ratings, f.Snake(f.Host).Rating)
		}
		if wonEarly {
			figures.earlyWin += 1 / float64(players)
		}
	}
	figures.medianRating = median(ratings)
	return figures
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

func TestRoundsAreAContest(t *testing.T) {
	// The few players of a quick run can hold the shares only roughly.
	slack := 0.15
	if *contestPlayers >= 200 {
		slack = 0
	}
	for _, mode := range []string{"race", "survival", "tron"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			var lengths []time.Duration
			for _, who := range models() {
				got := contest(t, mode, who, *contestPlayers)
				t.Logf("%s: %.0f%% win one of their first three; %.0f%% of later rounds are won; the median round lasts %.0f s; the median rating is %d",
					who.name, 100*got.earlyWin, 100*got.laterWins, median(got.lengths).Seconds(), got.medianRating)
				if got.earlyWin < 0.6-slack || got.laterWins < 0.25-slack || got.laterWins > 0.55+slack {
					t.Error("want 60% or more early winners, and 25% to 55% of later rounds won")
				}
				lengths = append(lengths, got.lengths...)
			}
			// A race is as long as its player needs for twenty points, so this holds
			// for all skills together and not for each.
			seconds := median(lengths).Seconds()
			if t.Logf("the median of all rounds is %.0f s", seconds); mode == "race" && (seconds < 45 || seconds > 100) {
				t.Error("want a median race of 45 to 100 s")
			}
		})
	}
}
