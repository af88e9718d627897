package e2e

import (
	"cmp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// trailingParty is small and long, so that a careless player trails and gets many bonuses.
func trailingParty() protocol.Options {
	return protocol.Options{Width: new(16), Height: new(14), Bots: new(3), BotLevel: "normal", Target: new(500), Seed: new(int64(1))}
}

// daredevil goes for shields and ghosts, and then takes the one into a wall and the other into a body.
func daredevil(f *protocol.Frame, me *protocol.Snake) protocol.Dir {
	var goals []protocol.Cell
	for _, food := range f.Food {
		if food.Kind == protocol.FoodShield || food.Kind == protocol.FoodGhost {
			goals = append(goals, protocol.Cell{X: food.X, Y: food.Y})
		}
	}
	for _, s := range f.Snakes {
		if me.GhostUntil > 0 && s.ID != me.ID {
			goals = append(goals, s.Body...)
		}
	}
	if me.Shield && me.GhostUntil == 0 {
		return me.Dir
	}
	if len(goals) == 0 {
		goals = append(goals, protocol.Cell{X: f.Width / 2, Y: f.Height / 2})
	}
	cost := func(dir protocol.Dir) int {
		next, least := f.Neighbor(me.Body[0], dir), 1000
		for _, goal := range goals {
			if f.Contains(next) && dir != me.Dir.Opposite() {
				least = min(least, max(next.X-goal.X, goal.X-next.X)+max(next.Y-goal.Y, goal.Y-next.Y))
			}
		}
		return least
	}
	return slices.MinFunc([]protocol.Dir{me.Dir, protocol.Up, protocol.Right, protocol.Down, protocol.Left},
		func(a, b protocol.Dir) int { return cmp.Compare(cost(a), cost(b)) })
}

func TestTheLeadIsExactWithAShieldAtAWallAndAGhostInABody(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		route := newSimWorld(t, server.Config{Ephemeral: true}).route(150*time.Millisecond, 0)
		session := route.join("lag", protocol.Join{Name: "ada", Mode: "party", Options: trailingParty()})
		simStart(t, session)
		time.Sleep(2 * time.Second)
		you, drawn, judged := session.Joined().You, map[int]protocol.Cell{}, 0
		var led, atWalls, inBodies int
		for now := range time.Tick(30 * time.Millisecond) {
			view := session.View(now)
			if view.Frame.Phase != protocol.PhasePlaying {
				break
			}
			if me, tick := view.Frame.Snake(you), view.Frame.Tick+view.Ahead; me.Alive && view.Ahead > 0 {
				if _, seen := drawn[tick]; !seen {
					drawn[tick] = me.Body[0]
					session.Steer(daredevil(view.Frame, me))
				}
			}
			f := simLatest(session)
			me := f.Snake(you)
			if f.Tick == judged {
				continue
			}
			switch head, seen := drawn[f.Tick]; {
			case !me.Alive && me.Shield && len(drawn) > 0:
				if _, wasLed := drawn[f.Tick-1]; wasLed && !seen {
					atWalls++
				}
			case seen && me.Alive:
				if led++; head != me.Body[0] {
					t.Fatalf("tick %d: the head was drawn at %v, and is in %s", f.Tick, head, protocol.Encode(f))
				}
				if slices.ContainsFunc(f.Snakes, func(s protocol.Snake) bool { return s.ID != you && slices.Contains(s.Body, head) }) {
					inBodies++
				}
			}
			judged = f.Tick
		}
		if led < 500 || atWalls == 0 || inBodies == 0 {
			t.Errorf("of %d led ticks, %d ended with a shield at a wall and %d in a body", led, atWalls, inBodies)
		}
	})
}
