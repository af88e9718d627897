package room

import (
	"strings"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

func TestALoadedGameGoesOnExactlyAndKeepsItsRound(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{Private: true})
	ada := tb.join("ada")
	tb.start(ada)
	tb.ticks(5)
	loaded, again := tb.load(ada.save())
	expect(t, "phase", again.frame.Phase, protocol.PhaseWaiting)
	again.steer(again.me().Dir)
	tb.wait(4 * time.Minute)
	loaded.wait(4 * time.Minute)
	again.frame.Replay = ada.frame.Replay
	expect(t, "the same end", again.frame.Equal(ada.frame), true)
	expect(t, "round", loaded.results[0].Round, tb.results[0].Round)
}

func TestWhoMaySave(t *testing.T) {
	tb := newTable(t, "race", noBots())
	refusal := func(g *guest) protocol.Code {
		_, refusal := tb.core.Save(g.member, tb.now)
		return refusal.Code
	}
	ada := tb.join("ada")
	expect(t, "in the lobby", refusal(ada), protocol.CodeNotAllowed)
	tb.start(ada)
	expect(t, "a guest", refusal(tb.mustEnter(Entrant{Name: "lin"})), protocol.CodeBadToken)
	expect(t, "in company", refusal(ada), protocol.CodeNotAllowed)
}

func TestASaveOpensAfterItsMapIsGone(t *testing.T) {
	tb := newTable(t, "classic", protocol.Options{Map: engine.Maps()[0].Name})
	ada := tb.join("ada")
	tb.start(ada)
	picture, err := Picture(tb.state, nil)
	expect(t, "error", err, nil)
	expect(t, "walls", len(picture.Walls), len(engine.Maps()[0].Walls))
}

func TestACrowdedMapIsRestored(t *testing.T) {
	for _, m := range engine.Maps() {
		rules, refusal := match.Resolve("arena", "", protocol.Options{Map: m.Name, MaxPlayers: new(12)}, engine.Maps())
		expect(t, "refusal", refusal, nil)
		tb := &table{t: t, now: time.Unix(1e9, 0)}
		tb.core = New("otter", rules, tb.env())
		tb.join("ada")
		tb.wait(10 * time.Second)
		restored, err := Restore("otter", tb.state, tb.env(), tb.now)
		expect(t, "error", err, nil)
		expect(t, "seats", restored.lineup.rules.MaxPlayers, 12)
	}
}

func TestALoadedGameKeepsNamesApart(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{Private: true})
	lin := tb.join("lin")
	tb.start(lin)
	tb.ticks(1)
	save, _ := tb.core.Save(lin.member, tb.now)
	taken := lin.frame.Snakes[len(lin.frame.Snakes)-1].Name
	loaded := &table{t: t, now: tb.now}
	e := Entrant{Name: taken, Player: Hash("lin")}
	var err error
	loaded.core, err = JoinSaved("loaded", Loaded{State: save.State}, loaded.env(), &e, tb.now)
	expect(t, "error", err, nil)
	expect(t, "named as the bot is", loaded.mustEnter(e).me().Name == taken, false)
}

func TestANewerStateIsNamedAsSuch(t *testing.T) {
	_, err := DecodeState([]byte(`{"version":3,"seats":"of another shape"}`))
	expect(t, "named", strings.Contains(err.Error(), "newer version"), true)
}

// FuzzRestore plays on from whatever Restore accepts.
func FuzzRestore(f *testing.F) {
	for _, mode := range engine.Modes() {
		rules, _ := match.Resolve(mode.Name, "", protocol.Options{}, nil)
		var l ledger
		c := New("otter", rules, l.env())
		m, _ := c.Join(Entrant{Name: "ada", Peer: &guest{}}, time.Time{})
		f.Add(l.state.Encode())
		f.Log(c.Handle(m, &protocol.Ready{}, time.Time{}))
		f.Add(l.state.Encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		state, err := DecodeState(data)
		if err != nil {
			return
		}
		tb := &table{t: t, now: time.Unix(1e9, 0)}
		if tb.core, err = Restore("otter", state, tb.env(), tb.now); err != nil {
			return
		}
		if lin, _ := tb.enter(Entrant{Name: "lin"}); lin != nil {
			tb.start(lin)
			tb.ticks(5)
			expect(t, "the picture agrees", lin.frame.Equal(tb.core.publisher.feed.Frame()), true)
		}
	})
}
