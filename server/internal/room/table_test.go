package room

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

// A table is a room on fake time, with a ledger of what it handed over.
type table struct {
	ledger
	t      testing.TB
	core   *Core
	now    time.Time
	guests []*guest
}

type ledger struct {
	state           *State
	results         []Result
	recordings      []Recording
	rescued         []*Save
	listing         Listing
	abandoned, down bool
}

func (*ledger) Resize(match.Size) *protocol.Error  { return nil }
func (l *ledger) Listed(listing Listing)           { l.listing = listing }
func (l *ledger) Checkpointed(s *State, _ Listing) { l.state = s }
func (l *ledger) Finished(r Result)                { l.results = append(l.results, r) }
func (l *ledger) Recorded(r Recording)             { l.recordings = append(l.recordings, r) }
func (l *ledger) Rescued(s *Save)                  { l.rescued = append(l.rescued, s) }
func (*ledger) Ticked(time.Duration)               {}
func (*ledger) Sent(Traffic)                       {}
func (l *ledger) Abandoned()                       { l.abandoned = true }

func (*ledger) Closed()           {}
func (*ledger) Failed(string)     {}
func (l *ledger) Available() bool { return !l.down }

func (l *ledger) env() Env {
	return Env{Keeper: l, Archive: l, Rand: rand.New(rand.NewPCG(1, 2)), Maps: engine.Maps(), MaxWatchers: 2, Checkpoints: true}
}

func newTable(t testing.TB, mode string, options protocol.Options) *table {
	t.Helper()
	rules, refusal := match.Resolve(mode, "", options, engine.Maps())
	if refusal != nil {
		t.Fatal(refusal)
	}
	tb := &table{t: t, now: time.Unix(1e9, 0)}
	tb.core = New("otter", rules, tb.env())
	return tb
}

func noBots() protocol.Options { return protocol.Options{Bots: new(0)} }

// A guest is a client that takes steps and, unless stalled, answers pings.
type guest struct {
	tb               *table
	member           *Member
	joined           protocol.Joined
	frame            *protocol.Frame
	frames           int
	chats            []protocol.Chat
	timings          []protocol.Timing
	audience         protocol.Audience
	audiences, bytes int
	notices          []protocol.Message
	ping             byte
	stalled          bool
	closed           bool
	reason           protocol.Code
}

func (g *guest) Send(p Packet) {
	g.bytes += len(p.Text) + len(p.Step)
	for _, text := range [][]byte{p.Timing, p.Text} {
		if len(text) == 0 {
			continue
		}
		message, err := protocol.Decode(text)
		if err != nil {
			g.tb.t.Fatalf("%s: %v", text, err)
		}
		switch message := message.(type) {
		case *protocol.Joined:
			g.joined = *message
		case *protocol.Seated:
			g.joined.Resume = message.Resume
		case *protocol.Frame:
			g.frame, g.frames = message, g.frames+1
		case *protocol.Audience:
			g.audience, g.audiences = *message, g.audiences+1
		case *protocol.Done, *protocol.Error:
			g.notices = append(g.notices, message)
		case *protocol.Chat:
			g.chats = append(g.chats, *message)
		case *protocol.Timing:
			g.timings = append(g.timings, *message)
		}
	}
	if len(p.Step) > 0 {
		if err := g.frame.Apply(p.Step); err != nil {
			g.tb.t.Fatal(err)
		}
		g.frames++
	}
	if p.Ping != 0 {
		g.ping = p.Ping
	}
}

func (g *guest) Close(reason *protocol.Error) {
	if g.closed = true; reason != nil {
		g.reason = reason.Code
	}
}

func (tb *table) enter(e Entrant) (*guest, protocol.Code) {
	g := &guest{tb: tb}
	e.Peer, e.Steps, e.Extended, e.Timing = g, true, true, true
	member, refusal := tb.core.Join(e, tb.now)
	if refusal != nil {
		return nil, refusal.Code
	}
	g.member, tb.guests = member, append(tb.guests, g)
	tb.answerPings()
	return g, ""
}

func (tb *table) mustEnter(e Entrant) *guest {
	tb.t.Helper()
	g, code := tb.enter(e)
	if g == nil {
		tb.t.Fatalf("%+v was refused: %s", e, code)
	}
	return g
}

func (tb *table) join(name string) *guest {
	tb.t.Helper()
	return tb.mustEnter(Entrant{Name: name, Player: Hash(name)})
}

func (tb *table) answerPings() {
	for _, g := range tb.guests {
		for !g.stalled && g.ping != 0 {
			ping := g.ping
			g.ping = 0
			tb.core.Receipt(g.member, ping, tb.now)
		}
	}
}

func (tb *table) wait(d time.Duration) {
	end := tb.now.Add(d)
	for tb.answerPings(); !tb.core.Ended() && !tb.core.Deadline().After(end); tb.answerPings() {
		if deadline := tb.core.Deadline(); deadline.After(tb.now) {
			tb.now = deadline
		}
		tb.core.Wake(tb.now)
	}
	tb.now = end
}

func (tb *table) ticks(n int) { tb.wait(time.Duration(n) * tb.core.lineup.rules.Period()) }

// start readies the guests and lets the countdown pass.
func (tb *table) start(guests ...*guest) {
	for _, g := range guests {
		g.must(&protocol.Ready{})
	}
	tb.wait(tb.core.lineup.rules.Countdown)
}

// arrange replaces the running round's position.
func (tb *table) arrange(p engine.Position) {
	tb.t.Helper()
	game, err := engine.Arrange(tb.core.lineup.rules.Settings, 1, p)
	if err != nil {
		tb.t.Fatal(err)
	}
	tb.core.lineup.round.match = match.Of(tb.core.lineup.rules, game)
	tb.core.lineup.assignDrivers()
	tb.core.publisher.urgent = true
	tb.core.Wake(tb.now)
}

func placed(g *guest, heading engine.Dir, xy ...int) engine.Placed {
	p := engine.Placed{ID: g.joined.You, Heading: heading, Health: 100}
	for pair := range slices.Chunk(xy, 2) {
		p.Body = append(p.Body, engine.Point{X: pair[0], Y: pair[1]})
	}
	return p
}

func (g *guest) send(message protocol.Message) protocol.Code {
	if refusal := g.tb.core.Handle(g.member, message, g.tb.now); refusal != nil {
		return refusal.Code
	}
	return ""
}

func (g *guest) must(message protocol.Message) {
	g.tb.t.Helper()
	expect(g.tb.t, "refusal", g.send(message), "")
}

func (g *guest) steer(dirs ...protocol.Dir) {
	for _, dir := range dirs {
		g.must(&protocol.Turn{Dir: dir})
	}
}

func (g *guest) cut()                { g.tb.core.Disconnect(g.member, g.tb.now) }
func (g *guest) me() *protocol.Snake { return g.frame.Snake(g.joined.You) }
func (g *guest) head() protocol.Cell { return g.me().Body[0] }

func (g *guest) bots() (n int) {
	for _, s := range g.frame.Snakes {
		if s.Bot {
			n++
		}
	}
	return n
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}
