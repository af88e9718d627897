package quota

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/protocol"
)

// A load is rooms of one kind. On fake time, to sleep is to work.
type load struct {
	rooms      int
	cost, tick time.Duration // a tick of 0 is lockstep
	inLanes    bool
	spent      atomic.Int64
	lostTicks  atomic.Int64
}

const runFor = time.Minute

func (l *load) run(q *Quota, a *Account, running *sync.WaitGroup) {
	end := time.Now().Add(runFor)
	for range l.rooms {
		m := &q.Restore(a, Usage{Rooms: 1}).Meter
		running.Go(func() {
			for time.Now().Before(end) {
				var lane Lane
				if l.inLanes {
					lane = m.TickLane()
				}
				span := m.Start(time.Now())
				time.Sleep(l.cost)
				m.Stop(span)
				lane.Leave()
				l.spent.Add(int64(l.cost))
				time.Sleep(l.tick - l.cost)
				if rest := m.Rest(); rest > 0 {
					if l.tick > 0 {
						m.LostTicks()
						l.lostTicks.Add(1)
					}
					time.Sleep(rest)
				}
			}
		})
	}
}

func (l *load) processors() float64 { return float64(l.spent.Load()) / float64(runFor) }

func sleepingQuota(limits Limits) *Quota {
	q := New(limits)
	q.threadTime = func() time.Duration { return time.Since(q.epoch) }
	return q
}

func TestGiantRoomsAreSlowedToTheShareAndOrdinaryOnesAreNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := sleepingQuota(defaults)
		hog, neighbour := q.at("192.0.2.1"), q.at("192.0.2.2")
		giants := &load{rooms: 40, cost: 6 * time.Millisecond, tick: 20 * time.Millisecond}
		own := &load{rooms: 1, cost: 300 * time.Microsecond, tick: 120 * time.Millisecond}
		next := &load{rooms: 1, cost: 6 * time.Millisecond, tick: 20 * time.Millisecond}
		var running sync.WaitGroup
		giants.run(q, hog, &running)
		own.run(q, hog, &running)
		next.run(q, neighbour, &running)
		time.Sleep(time.Second)
		expect(t, q.Check(hog, Usage{Rooms: 1}), protocol.CodeShareUsed, "time, 0.5 of a processor")
		running.Wait()
		if got := giants.processors(); got < 0.45 || got > 0.56 {
			t.Errorf("the giants took %.2f processors", got)
		}
		if own.lostTicks.Load() != 0 || next.lostTicks.Load() != 0 || neighbour.Overdrawn() {
			t.Errorf("the race lost %d ticks, and the neighbour %d", own.lostTicks.Load(), next.lostTicks.Load())
		}
		if time.Sleep(maxRest + overdrawnFor); hog.Overdrawn() {
			t.Error("the debt outlasts the load")
		}
	})
}

func TestATournamentIsPacedAndTheClassBesideItMeetsNoShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := sleepingQuota(defaults)
		school := q.at("192.0.2.1")
		class := &load{rooms: 60, cost: 400 * time.Microsecond, tick: 72 * time.Millisecond}
		tournament := &load{rooms: 2, cost: 2 * time.Millisecond}
		var running sync.WaitGroup
		class.run(q, school, &running)
		tournament.run(q, school, &running)
		for range 600 {
			if time.Sleep(runFor / 600); school.Overdrawn() {
				t.Error("the school is refused new rooms")
				break
			}
		}
		running.Wait()
		if got := class.processors() + tournament.processors(); class.lostTicks.Load() != 0 || got > 0.55 {
			t.Errorf("the class lost %d ticks, and all took %.2f processors", class.lostTicks.Load(), got)
		}
	})
}

func TestLongTicksTakeTurnsAndShortOnesDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(defaults)
		tick := func(m *Meter, cost time.Duration) {
			defer m.TickLane().Leave()
			time.Sleep(cost)
		}
		var rooms []*Meter
		for range 5 {
			m := &q.Restore(q.at("192.0.2.1"), Usage{Rooms: 1}).Meter
			tick(m, 6*time.Millisecond)
			rooms = append(rooms, m)
		}
		for range longTicksRemembered {
			tick(rooms[0], 0)
		}
		var running sync.WaitGroup
		start := time.Now()
		for _, m := range rooms[1:] {
			running.Go(func() { tick(m, 6*time.Millisecond) })
		}
		synctest.Wait()
		tick(rooms[0], 0)
		short := time.Since(start)
		if running.Wait(); short != 0 || time.Since(start) != 24*time.Millisecond {
			t.Errorf("the short tick ended after %v, and the long ones after %v", short, time.Since(start))
		}
	})
}

func TestWorkOnLargeBoardsTakesTurnsFromTheStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, start := New(defaults), time.Now()
		a := q.at("192.0.2.1")
		large := &q.Restore(a, Usage{Rooms: 1, Cells: 256 * 256}).Meter
		var running sync.WaitGroup
		for _, take := range []func() Lane{large.TickLane, a.Lane, a.Lane, q.at("192.0.2.2").Lane} {
			running.Go(func() {
				defer take().Leave()
				time.Sleep(time.Second)
			})
		}
		if running.Wait(); !large.Large() || time.Since(start) != 3*time.Second {
			t.Errorf("all were done after %v", time.Since(start))
		}
	})
}

func TestLanesDoNotHideThatAnAddressAsksForTooMuch(t *testing.T) {
	for _, processors := range []float64{2, 4, 8} {
		synctest.Test(t, func(t *testing.T) {
			limits := defaults
			limits.Processors = processors
			q := sleepingQuota(limits)
			var running sync.WaitGroup
			(&load{inLanes: true, rooms: 40, cost: 6 * time.Millisecond, tick: 20 * time.Millisecond}).run(q, q.at("192.0.2.1"), &running)
			if time.Sleep(runFor / 2); !q.at("192.0.2.1").Overdrawn() {
				t.Errorf("with %v processors, the giants are within their share", processors)
			}
			running.Wait()
		})
	}
}

func TestWaitingOnABusyMachineIsNoDebt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(defaults)
		q.threadTime = func() time.Duration { return 0 }
		a := q.at("192.0.2.1")
		stalled := &load{rooms: 60, cost: 3 * time.Second, tick: 3 * time.Second}
		var running sync.WaitGroup
		stalled.run(q, a, &running)
		running.Wait()
		if stalled.lostTicks.Load() != 0 || a.Overdrawn() {
			t.Errorf("%d ticks were lost", stalled.lostTicks.Load())
		}
	})
}

func TestAnAudienceCostsARoomsOwnerNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := sleepingQuota(defaults)
		m := &q.Restore(q.at("192.0.2.1"), Usage{Rooms: 1}).Meter
		m.AddConnections(5000)
		for range 300 {
			time.Sleep(30 * time.Millisecond)
			span := m.Start(time.Now())
			time.Sleep(70 * time.Millisecond)
			if m.Stop(span); m.Rest() > 0 {
				t.Fatal("the room must rest")
			}
		}
	})
}

func TestWorkOutsideRoomsKeepsToTheShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, start := sleepingQuota(defaults).at("192.0.2.1"), time.Now()
		for range 1000 {
			a.Measure(func() { time.Sleep(30 * time.Millisecond) })
		}
		if took := time.Since(start); took < 58*time.Second || took > 61*time.Second {
			t.Errorf("30 s of saving took %v", took)
		}
	})
}

func TestTheThreadsClockCountsWork(t *testing.T) {
	q := New(defaults)
	a := q.at("192.0.2.1")
	var m Meter
	m.bill(a)
	a.spend(time.Hour, 0, maxDebt)
	for deadline := time.Now().Add(time.Minute); m.Rest() == 0; {
		span := m.Start(time.Now())
		for range 10_000 {
			q.at("192.0.2.2")
		}
		if m.Stop(span); time.Now().After(deadline) {
			t.Fatal("work calls for no rest")
		}
	}
}

func TestAMeterAllocatesNothing(t *testing.T) {
	a := New(defaults).at("192.0.2.1")
	var m Meter
	m.Connect(a)
	for _, debt := range []time.Duration{0, maxDebt} {
		a.spend(time.Hour, 0, debt)
		if n := testing.AllocsPerRun(100, func() {
			lane := m.TickLane()
			m.Stop(m.Start(time.Now()))
			m.Rest()
			lane.Leave()
		}); n != 0 {
			t.Errorf("%v allocations with a debt of %v", n, debt)
		}
	}
}

func BenchmarkMeter(b *testing.B) {
	var m Meter
	m.Connect(New(defaults).at("192.0.2.1"))
	for b.Loop() {
		span := m.Start(time.Now())
		m.Stop(span)
		// Measuring without a break is itself more than the share.
		m.Account().time.paidAt.Store(0)
	}
}

// think runs jobs of one length for runFor, with a gap after each, and counts them.
func think(p *Pool[int], a *Account, job, gap time.Duration, done *atomic.Int64) {
	for end := time.Now().Add(runFor); time.Now().Before(end); time.Sleep(gap) {
		p.Do(a, func(int) { time.Sleep(job) })
		done.Add(1)
	}
}

func TestALockstepGameKeepsItsPaceBesideOthersHardBots(t *testing.T) {
	const move, answer = 3 * time.Millisecond, time.Millisecond
	for _, hog := range []struct {
		rooms int
		move  time.Duration
	}{{40, 2 * time.Millisecond}, {40, 100 * time.Millisecond}, {1, 100 * time.Millisecond}} {
		synctest.Test(t, func(t *testing.T) {
			q, p := New(defaults), NewPool(1, func() int { return 0 })
			var hogs, neighbours atomic.Int64
			var running sync.WaitGroup
			for range hog.rooms {
				running.Go(func() { think(p, q.at("192.0.2.1"), hog.move, 0, &hogs) })
			}
			think(p, q.at("192.0.2.2"), move, answer, &neighbours)
			running.Wait()
			if alone := int64(runFor / (move + answer)); neighbours.Load() < alone*9/10 || time.Duration(hogs.Load())*hog.move < runFor/4 {
				t.Errorf("beside %+v: %d of %d moves, and %d for the others", hog, neighbours.Load(), alone, hogs.Load())
			}
		})
	}
}

func TestAddressesThatQueueGetEqualTimeAndLeaveTheSpareIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, p := New(defaults), NewPool(1, func() int { return 0 })
		var many, few atomic.Int64
		var running sync.WaitGroup
		for range 40 {
			running.Go(func() { think(p, q.at("192.0.2.1"), 50*time.Millisecond, 0, &many) })
		}
		for range 3 {
			running.Go(func() { think(p, q.at("192.0.2.2"), 5*time.Millisecond, 0, &few) })
		}
		running.Wait()
		for _, got := range []time.Duration{time.Duration(many.Load()) * 50 * time.Millisecond, time.Duration(few.Load()) * 5 * time.Millisecond} {
			if got < runFor*45/100 || got > runFor*55/100 {
				t.Errorf("an address thought for %v of %v", got, runFor)
			}
		}
	})
}
