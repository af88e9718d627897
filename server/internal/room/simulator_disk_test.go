package room

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/store"
)

// SimSink is where the real archive puts a room's jobs.
type SimSink interface {
	Add(*outbox.Job)
	Available() bool
}

// SimArchive is filled in by the external test package.
var SimArchive struct {
	New        func(sink SimSink, room string, stored func(string, Outcome)) Archive
	StoredSave func(*Save) store.Save
}

var simMetrics = sync.OnceValue(metrics.New)

type simHealth int

const (
	simSound     simHealth = iota
	simStalled             // a write neither ends nor fails
	simDown                // every write fails
	simAmbiguous           // every write is stored, and then seems to have failed
)

// A simDisk is the real outbox in front of a database in memory, which goes by
// the store's own rules, and which stalls and fails.
type simDisk struct {
	sim     *sim
	queue   *outbox.Queue
	health  simHealth
	stalled *outbox.Batch
	// lastWriteWins takes out the rule that decides which save stands.
	lastWriteWins bool

	checkpoints map[string][]byte
	attempts    map[string][]string
	saves       map[simSaveKey]*simSave
	// endings says which ending each result that was handed over belongs to, and
	// poisoned which of them the database never takes.
	endings  map[simResultKey]simEnding
	poisoned map[simResultKey]bool
	// settled holds the endings that are stored, or set aside and reported.
	settled map[simEnding]bool
	ranked  map[simOutcome]bool
	// progress is the simulator's own knowledge of each save that was made.
	progress map[simCapture]simProgress
}

type simResultKey struct{ round, attempt string }

type simSaveKey struct{ player, id string }

type simCapture struct {
	spareID  string
	tick     int
	playedAt int64
}

type simProgress struct {
	round    simRound
	tick     int
	playedAt time.Time
}

type simSave struct {
	store.Save
	simProgress
	acknowledged bool
}

func newSimDisk(s *sim) *simDisk {
	d := &simDisk{
		sim: s, checkpoints: map[string][]byte{}, attempts: map[string][]string{}, saves: map[simSaveKey]*simSave{},
		endings: map[simResultKey]simEnding{}, poisoned: map[simResultKey]bool{}, settled: map[simEnding]bool{},
		ranked: map[simOutcome]bool{}, progress: map[simCapture]simProgress{},
	}
	d.forgetQueue()
	return d
}

// forgetQueue is the death of the process.
func (d *simDisk) forgetQueue() {
	d.queue, d.stalled = outbox.NewQueue(outbox.Config{Metrics: simMetrics(), Log: slog.New(slog.DiscardHandler)}), nil
}

func (d *simDisk) Add(j *outbox.Job) { d.queue.Add(j, d.sim.now) }
func (d *simDisk) Available() bool   { return d.queue.Available() }

// work lets the outbox do what is due, as far as the database lets it.
func (d *simDisk) work() {
	ctx, now := context.Background(), d.sim.now
	if d.health == simStalled {
		if d.stalled == nil {
			d.stalled = d.queue.NextBatch(now)
		}
		return
	}
	if b := d.stalled; b != nil {
		d.stalled = nil
		b.Run(ctx, d)
		d.queue.FinishBatch(b, now)
	}
	d.queue.Work(ctx, d, now)
}

// drain mends the database, and waits until the outbox has nothing left.
func (d *simDisk) drain() {
	d.health = simSound
	for tries := 0; d.queue.Holds(outbox.Everything()); tries++ {
		if tries == 1000 {
			d.sim.failf("the outbox does not drain")
		}
		d.sim.now = d.sim.now.Add(200 * time.Millisecond)
		d.queue.Add(outbox.Probe(), d.sim.now)
		d.work()
	}
}

func (*simDisk) Trim(context.Context, store.Limits) (bool, error) { return false, nil }

func (d *simDisk) Write(_ context.Context, updates []store.Update) ([]store.Receipt, error) {
	outage := errors.New("connection refused")
	if d.health == simDown {
		return nil, outage
	}
	if slices.ContainsFunc(updates, func(u store.Update) bool {
		return u.Result != nil && u.Rejection == "" && d.poisoned[simResultKey{u.Result.Round, u.Result.Attempt}]
	}) {
		return nil, fmt.Errorf("%w: out of range", store.ErrRejected)
	}
	receipts := make([]store.Receipt, len(updates))
	for i, u := range updates {
		switch {
		case u.Result != nil:
			receipts[i].Practice = d.putResult(*u.Result, u.Rejection != "")
		case u.Rejection != "":
			d.sim.failf("a sound row was set aside: %s", u.Rejection)
		case u.Rescue != nil:
			u.Rescue.Rescued = true
			d.putSave(*u.Rescue)
			d.sim.counts["rescued"]++
		case u.Checkpoint != nil:
			d.checkpoints[u.Room] = u.Checkpoint
		case u.Closed:
			delete(d.checkpoints, u.Room)
		}
	}
	if d.health == simAmbiguous {
		return nil, outage
	}
	return receipts, nil
}

func (d *simDisk) putResult(r store.Result, setAside bool) (practice bool) {
	s, key := d.sim, simResultKey{r.Round, r.Attempt}
	ending := d.endings[key]
	if setAside {
		d.settled[ending] = true
		s.counts["results set aside"]++
		return false
	}
	r, add, practice := store.StandingResult(r, d.attempts[r.Round])
	switch {
	case !add:
		s.counts["results repeated"]++
		return practice
	case d.settled[ending] || !practice && d.ranked[ending.simOutcome]:
		s.failf("the result of %+v is stored twice", ending)
	case practice:
		s.counts["practice stored"]++
	}
	d.attempts[r.Round] = append(d.attempts[r.Round], r.Attempt)
	d.settled[ending], d.ranked[ending.simOutcome] = true, true
	s.counts["results stored"]++
	for _, e := range r.Entries {
		key := simSaveKey{e.Player, e.Obsolete}
		if save := d.saves[key]; save != nil && save.Rescued {
			if save.acknowledged {
				s.failf("an acknowledged save was deleted")
			}
			delete(d.saves, key)
		}
	}
	return practice
}

func simCaptureOf(v store.Save) simCapture {
	return simCapture{v.SpareID, v.Tick, v.PlayedAt.UnixMilli()}
}

// putSave returns the save that stands for v.
func (d *simDisk) putSave(v store.Save) *simSave {
	progress, replace := d.progress[simCaptureOf(v)], true
	if !d.lastWriteWins {
		v, replace = store.StandingSave(v, func(id string) (store.Save, bool) {
			if old := d.saves[simSaveKey{v.Player, id}]; old != nil {
				return old.Save, true
			}
			return store.Save{}, false
		})
	}
	key := simSaveKey{v.Player, v.ID}
	old := d.saves[key]
	if !replace {
		if old.Rescued = v.Rescued; progress.newerThan(old.simProgress) {
			d.sim.failf("a save of %+v was passed over for older state, %+v", progress, old.simProgress)
		}
		d.sim.counts["older saves passed over"]++
		return old
	}
	if old != nil && old.acknowledged && old.newerThan(progress) {
		d.sim.failf("an acknowledged save of %+v was replaced by older state, %+v", old.simProgress, progress)
	}
	d.saves[key] = &simSave{Save: v, simProgress: progress, acknowledged: old != nil && old.acknowledged}
	return d.saves[key]
}

// newerThan reports whether p has anything that other lacks.
func (p simProgress) newerThan(other simProgress) bool {
	return p.tick > other.tick || p.playedAt.UnixMilli() > other.playedAt.UnixMilli()
}
