package room

import (
	"fmt"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

func (tb *table) crowd(n int) (guests []*guest) {
	for range n {
		guests = append(guests, tb.join(fmt.Sprint("p", len(tb.guests))))
	}
	return guests
}

func TestEachRoundsBoardFitsThoseWhoPlayAndUpToEightRank(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{Fit: true})
	guests := tb.crowd(12)
	host := guests[0]
	tb.start(guests[:8]...)
	tb.wait(lobbyWait)
	expect(t, "eight", fmt.Sprint(host.frame.Width, host.frame.Height, host.frame.MaxPlayers, host.frame.Ranked), "30 20 32 true")
	guests[8].must(&protocol.Ready{})
	tb.ticks(2)
	expect(t, "whether a ninth waits", guests[8].me().Benched, true)

	// A restart keeps this round's board, and the next is fitted again.
	tb = tb.restart()
	guests = tb.crowd(12)
	host = guests[0]
	for host.frame.Phase != protocol.PhaseOver {
		tb.wait(10 * time.Second)
	}
	host.must(&protocol.Start{})
	expect(t, "whether twelve get more room", host.frame.Width*host.frame.Height > 30*20*11/8, true)
	expect(t, "twelve", fmt.Sprint(len(host.frame.Food), " ", host.frame.Unranked), "12 options")
}

func TestMoreThanEightOnTheModesOwnBoardDoNotRank(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{MaxPlayers: new(12)})
	guests := tb.crowd(8)
	tb.start(guests...)
	expect(t, "ranked with eight", guests[0].frame.Ranked, true)
	expect(t, "ranked with nine", tb.join("late").frame.Ranked, false)
}

func TestAMapTooSmallForThosePresentIsRefused(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{Fit: true})
	closet := tb.core.env.Maps[0]
	closet.Name, closet.Width, closet.Height, closet.Walls, closet.Starts = "closet", 5, 5, nil, nil
	tb.core.env.Maps = append(tb.core.env.Maps, closet)
	host := tb.crowd(20)[0]
	refusal := tb.core.Handle(host.member, &protocol.Setup{Map: new("closet")}, tb.now)
	var seats int
	if _, err := fmt.Sscanf(refusal.Message, "The map closet is too small: it seats %d, and 20 people are here.", &seats); err != nil {
		t.Fatal(refusal)
	}
	host.must(&protocol.Start{})
}

func TestWhoeverDoesNotFitIsNextInLine(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{MaxPlayers: new(2)})
	ada, lin := tb.join("ada"), tb.join("lin")
	queue := func(name string) *guest {
		return tb.mustEnter(Entrant{Name: name, Player: Hash(name), Watch: true, Queue: true, Color: new(7)})
	}
	kai, zed := queue("kai"), queue("zed")
	tb.wait(audienceEvery)
	expect(t, "the line", fmt.Sprint(zed.joined.Queued, zed.audience.Line), fmt.Sprint(true, []int{kai.joined.Watcher, zed.joined.Watcher}))

	lin.must(&protocol.Leave{})
	_, code := tb.enter(Entrant{Name: "pusher"})
	expect(t, "jumping the line", code, protocol.CodeRoomFull)
	expect(t, "who was called", fmt.Sprint(kai.closed, zed.closed), "true false")
	kai = tb.mustEnter(Entrant{Resume: kai.joined.Resume})
	expect(t, "the seat", fmt.Sprint(kai.me().Name, kai.me().Color, kai.me().Away), "kai7 false")

	// A seat that is not taken goes to the next.
	ada.must(&protocol.Leave{})
	mia := queue("mia")
	tb.wait(protocol.SeatHold)
	expect(t, "the next being called", mia.joined.Resume != "", true)
}

func TestPeopleChooseColoursThatNoOtherPersonHas(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	ada := tb.join("ada")
	lin := tb.mustEnter(Entrant{Name: "lin", Color: new(ada.me().Color)})
	expect(t, "a colour that is taken", lin.send(&protocol.Color{Color: ada.me().Color}), protocol.CodeColorTaken)
	expect(t, "no such colour", lin.send(&protocol.Color{Color: protocol.Colors}), protocol.CodeBadOption)
	lin.must(&protocol.Color{Color: 1})
	tb.wait(maxChangeDelay)
	var colors []int
	for _, s := range lin.frame.Snakes {
		colors = append(colors, s.Color)
	}
	expect(t, "colours after taking a bot's", fmt.Sprint(colors), "[0 3 2 1]")
	tb.start(ada, lin)
	expect(t, "a change in play", lin.send(&protocol.Color{Color: 9}), protocol.CodeNotAllowed)
}
