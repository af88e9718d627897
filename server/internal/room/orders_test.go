package room

import (
	"bytes"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
)

// traces returns all that a stored room holds, with its tape unpacked.
func traces(state *State) []byte {
	all := state.Encode()
	if state.Tape != nil {
		state.Tape.Rename(func(_ int, name string) string {
			all = append(all, name...)
			return name
		})
	}
	return all
}

func TestAnOrderReachesEveryPartOfARoomLiveOrStored(t *testing.T) {
	zelda := Entrant{Name: "Zelda", Player: Hash("her token")}
	for _, action := range []orders.Action{orders.Rename, orders.Forget} {
		for _, finished := range []bool{false, true} {
			// She has points, has left this round, sits again, watches, and has a window that is banned.
			tb := newTable(t, "tron", protocol.Options{Rounds: new(3), Bots: new(0), Countdown: new(1)})
			ada, lin, first := tb.join("ada"), tb.join("lin"), tb.mustEnter(zelda)
			for tb.start(ada, lin, first); ada.frame.Phase != protocol.PhaseOver; {
				tb.ticks(1)
			}
			tb.start(ada, lin, first)
			tb.ticks(1)
			first.must(&protocol.Leave{})
			tb.mustEnter(zelda)
			tb.mustEnter(Entrant{Name: "Zelda", Player: zelda.Player, Watch: true})
			ada.must(&protocol.Lock{Locked: true})
			for tb.ticks(1); finished && ada.frame.Phase != protocol.PhaseOver; {
				tb.ticks(1)
			}
			stored, err := DecodeState(tb.core.lineup.state(tb.core.phases.current, true).Encode())
			expect(t, "stored with her name", err == nil && bytes.Contains(traces(stored), []byte("Zelda")), true)

			book := orders.NewBook([]orders.Order{{Number: 1, Action: action, Detail: "Zoe", Subject: []string{orders.Digest(zelda.Player)}}})
			tb.core.Obey(book, tb.now)
			expect(t, "obeying", stored.Obey(book), error(nil))
			_, err = Restore("again", stored, tb.core.env, tb.now)
			expect(t, "restoring", err, nil)
			for ada.frame.Phase != protocol.PhaseOver {
				tb.ticks(1)
			}
			for what, all := range map[string][]byte{"stored": traces(stored), "live": traces(tb.state), "shown": protocol.Encode(ada.frame)} {
				if bytes.Contains(all, []byte("Zelda")) || action == orders.Forget && bytes.Contains(all, []byte(zelda.Player)) {
					t.Errorf("after %s, the %s room has %s", action, what, all)
				}
			}
			expect(t, "results", len(ada.frame.Results), 3)
			late, refusal := tb.core.Join(zelda, tb.now)
			expect(t, "someone admitted before the order is turned back", late == nil && refusal == nil, true)
		}
	}
}
