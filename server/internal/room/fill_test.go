package room

import (
	"testing"
	"time"

	"snake.example/snake/protocol"
)

// everyCell steers along a cycle through the whole board: to and fro over all
// columns but the first, and back up that one.
func everyCell(f *protocol.Frame, head protocol.Cell) protocol.Dir {
	switch {
	case head.X == 0 && head.Y > 0:
		return protocol.Up
	case head.Y%2 == 0 && head.X < f.Width-1:
		return protocol.Right
	case head.Y%2 == 1 && (head.X > 1 || head.Y == f.Height-1):
		return protocol.Left
	}
	return protocol.Down
}

func TestFillingTheWholeClassicBoardWins(t *testing.T) {
	tb := newTable(t, "classic", protocol.Options{})
	ada := tb.join("ada")
	ada.must(&protocol.Ready{})
	tb.wait(time.Minute)
	expect(t, "phase before the first key", ada.frame.Phase, protocol.PhaseWaiting)
	ada.steer(everyCell(ada.frame, ada.head()))
	// Each food is at most one lap away.
	for ada.frame.Phase == protocol.PhasePlaying && ada.frame.Tick < 600*600 {
		if dir := everyCell(ada.frame, ada.head()); dir != ada.me().Dir {
			ada.steer(dir)
		}
		tb.ticks(1)
	}
	expect(t, "phase", ada.frame.Phase, protocol.PhaseOver)
	expect(t, "filled", ada.frame.Filled, true)
	expect(t, "length", len(ada.me().Body), 600)
	expect(t, "the winner", ada.frame.Winners[0], ada.joined.You)
	expect(t, "the picture agrees", ada.frame.Equal(tb.core.publisher.feed.Frame()), true)
	expect(t, "results", len(tb.results), 1)
	expect(t, "ranked", tb.results[0].Ranked, true)
	expect(t, "entry", tb.results[0].Entries[0], Entry{Player: Hash("ada"), Name: "ada", Score: 599, Merit: 599, Place: 1, Won: true})
	t.Logf("won on tick %d", ada.frame.Tick)
}
