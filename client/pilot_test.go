package client

import (
	"slices"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

type cells = []protocol.Cell

// eastward is tick n of two snakes, 3 long, whose heads start at x = 5.
func eastward(n int) *protocol.Frame {
	f := playing(n)
	for id := 1; id <= 2; id++ {
		body := cells{{X: 5 + n, Y: 5 * id}, {X: 4 + n, Y: 5 * id}, {X: 3 + n, Y: 5 * id}}
		f.Snakes = append(f.Snakes, protocol.Snake{Seat: protocol.Seat{ID: id}, Alive: true, Dir: protocol.Right, Body: body})
	}
	return f
}

// flying has just been given f. At 200 ms it leads by two ticks and a half.
func flying(rttMS int, f *protocol.Frame) *pilot {
	p := &pilot{you: 1}
	p.timing(&protocol.Timing{RTTMS: rttMS})
	p.observe(f, at(0))
	return p
}

func (p *pilot) drawn(since time.Duration) *protocol.Snake {
	led, _, _ := p.draw(at(since))
	return led.Snake(1)
}

func TestLeadsTheOwnSnakeAndNothingElse(t *testing.T) {
	f := eastward(0)
	led, ahead, until := flying(200, f).draw(at(0))
	if !slices.Equal(led.Snake(1).Body, eastward(2).Snake(1).Body) || ahead != 2 || !until.Equal(at(47500*time.Microsecond)) {
		t.Errorf("drew %v, %d ahead, until %v", led.Snake(1).Body, ahead, until.Sub(at(0)))
	}
	if !slices.Equal(led.Snake(2).Body, f.Snake(2).Body) || !f.Equal(eastward(0)) {
		t.Errorf("the rival is %v, and the server's frame %+v", led.Snake(2).Body, f)
	}
}

func TestAKeyShowsAtOnceAndTurnsOnTheDrawnCell(t *testing.T) {
	p := flying(200, eastward(0))
	p.drawn(0)
	if tag, sent := p.steer(protocol.Up, at(0)); tag != 3 || !sent {
		t.Fatalf("tag %d, sent %v", tag, sent)
	}
	if snake := p.drawn(0); snake.Dir != protocol.Up || snake.Body[0] != (protocol.Cell{X: 7, Y: 5}) {
		t.Errorf("at once: %+v", snake)
	}
	if body := p.drawn(tick).Body; !slices.Equal(body, cells{{X: 7, Y: 4}, {X: 7, Y: 5}, {X: 6, Y: 5}}) {
		t.Errorf("a tick later: %v", body)
	}
}

func TestTheLeadStopsShortOfAWallButPassesAnOpenEdge(t *testing.T) {
	walled, wrapped := eastward(0), eastward(13)
	walled.Walls, wrapped.Wrap = cells{{X: 7, Y: 5}}, true
	for f, x := range map[*protocol.Frame]int{walled: 6, eastward(13): 19, wrapped: 0} {
		if head := flying(200, f).drawn(0).Body[0]; head.X != x {
			t.Errorf("the head is at %v, want x = %d", head, x)
		}
	}
}

func TestSendsOnlyTheTurnsThatTheServerWouldUse(t *testing.T) {
	p := flying(0, eastward(0))
	var tags []int
	for _, dir := range []protocol.Dir{protocol.Right, protocol.Left, protocol.Up, protocol.Up, protocol.Left, protocol.Down, protocol.Right} {
		tag, sent := p.steer(dir, at(0))
		if !sent {
			tag = 0
		}
		tags = append(tags, tag)
	}
	if want := []int{0, 0, 1, 0, 2, 3, 0}; !slices.Equal(tags, want) {
		t.Errorf("tags are %v, want %v", tags, want)
	}
}

func TestAnyKeyStartsAGameThatWaits(t *testing.T) {
	f := eastward(0)
	f.Phase = protocol.PhaseWaiting
	if _, sent := flying(0, f).steer(protocol.Left, at(0)); !sent {
		t.Error("the key was not sent")
	}
}

func TestInLockstepStraightAheadIsSentOnceForEachFrame(t *testing.T) {
	f := eastward(0)
	f.Lockstep = true
	p := flying(200, f)
	tag, first := p.steer(protocol.Right, at(0))
	if _, second := p.steer(protocol.Up, at(0)); tag != 1 || !first || second {
		t.Errorf("tag %d, sent %v and then %v", tag, first, second)
	}
}

func TestALateTurnIsDrawnACellFurtherOn(t *testing.T) {
	p := flying(200, eastward(0))
	p.drawn(0)
	p.steer(protocol.Up, at(0))
	for n := 1; n <= 3; n++ {
		p.observe(eastward(n), at(time.Duration(n)*tick))
	}
	if body := p.drawn(3 * tick).Body; !slices.Equal(body, cells{{X: 8, Y: 3}, {X: 8, Y: 4}, {X: 8, Y: 5}}) {
		t.Errorf("drew %v", body)
	}
}

func TestBlamesLagOnlyForACrashJustAfterALateTurn(t *testing.T) {
	for late, want := range map[int]bool{0: false, 2: false, 9: true} {
		p := flying(200, eastward(9))
		p.timing(&protocol.Timing{RTTMS: 200, Late: late})
		crash := eastward(10)
		crash.Snakes[0].Alive, crash.Snakes[0].Body = false, nil
		if p.observe(crash, at(tick)); p.lateCrash != want {
			t.Errorf("turn %d was late, and lag is blamed: %v", late, p.lateCrash)
		}
	}
}

func TestASnakeThatAlwaysGrowsKeepsItsTail(t *testing.T) {
	p := flying(200, eastward(0))
	for n := 1; n <= 2; n++ {
		f := eastward(n)
		f.Snakes[0].Body = append(f.Snakes[0].Body[:1], p.frame.Snakes[0].Body...)
		p.observe(f, at(time.Duration(n)*tick))
	}
	if body := p.drawn(2 * tick).Body; len(body) != 7 || body[6].X != 3 {
		t.Errorf("drew %v", body)
	}
}

func TestTheFirstKeyAfterComingBackIsSentEvenIfItIsNoTurn(t *testing.T) {
	for _, dir := range []protocol.Dir{protocol.Right, protocol.Left} {
		p := flying(200, eastward(0))
		p.restart(1)
		p.observe(eastward(9), at(9*tick))
		_, first := p.steer(dir, at(9*tick))
		if _, second := p.steer(dir, at(9*tick)); !first || second || p.drawn(9*tick).Dir != protocol.Right {
			t.Errorf("%s was sent %v and then %v", dir, first, second)
		}
	}
}

func TestATurnThatADodgeHasMadeAReversalIsNotDrawn(t *testing.T) {
	p := flying(200, eastward(0))
	p.drawn(0)
	p.steer(protocol.Up, at(0))
	dodged := eastward(1)
	dodged.Snakes[0].Dir, dodged.Snakes[0].Body[0] = protocol.Down, protocol.Cell{X: 5, Y: 6}
	p.observe(dodged, at(tick))
	if body := p.drawn(tick).Body; !slices.Equal(body, cells{{X: 5, Y: 8}, {X: 5, Y: 7}, {X: 5, Y: 6}}) {
		t.Errorf("drew %v", body)
	}
}
