package outbox

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/server/internal/store"
)

func TestTheLastWordOnARoomStandsAfterEveryResult(t *testing.T) {
	b, otter := newBench(t), from("", "otter")
	b.checkpoint(otter, "first")
	b.replay(otter, "film", 1)
	b.result(otter, "round")
	b.Add(Rescue(otter, store.Save{}, text("save")), b.now)
	b.Add(Closed(otter), b.now)
	b.checkpoint(otter, "reborn")
	b.pass(time.Second)
	equal(t, b.db.batches, [][]string{{"round", "save", "reborn"}, {"film"}})
	equal(t, b.outcomes["round"], []Outcome{Stored})
	equal(t, b.db.trims, 1)
	b.expectEmpty()
}

func TestAFailedRoomIsSetAsideBeforeItsNameIsUsedAgain(t *testing.T) {
	b, otter := newBench(t), from("", "otter")
	b.Add(Failed(otter, "panic"), b.now)
	b.checkpoint(otter, "reborn")
	b.pass(time.Second)
	equal(t, b.db.stored(), "failed:otter reborn")
}

func TestARoomThatChangesWithoutABreakIsEncodedTenTimesASecond(t *testing.T) {
	b, encoded := newBench(t), 0
	for range 95 {
		b.Add(Checkpoint(from("", "otter"), store.Listing{}, func() []byte { encoded++; return []byte("state") }), b.now)
		b.pass(11 * time.Millisecond)
	}
	equal(t, []int{encoded, len(b.db.batches)}, []int{11, 11})
}

func TestANeighbourIsInTheFirstSmallBatch(t *testing.T) {
	b := newBench(t)
	for room := range 200 {
		b.results(from("flood", fmt.Sprint("room", room, "-")), 50)
	}
	b.results(from("school", "busy"), 1000)
	b.result(from("school", "quiet"), "result")
	b.checkpoint(from("home", "otter"), "state")
	b.replay(from("home", "otter"), "film", 1)
	b.pass(0)
	if first := b.db.batches[0]; len(first) != batchRows || !slices.Contains(first, "result") || !slices.Contains(first, "state") {
		t.Errorf("the first batch is %v", first)
	}
	equal(t, b.db.batches[1], []string{"film"})
	b.expectEmpty()
}

func TestNobodyWaitsForAnotherRoomsCompression(t *testing.T) {
	b := newBench(t)
	for room := range 16 {
		b.replay(from("flood", fmt.Sprint(room)), "giant", 1<<20)
	}
	slow := b.NextEncoding(Replays, b.now)
	b.replay(from("home", "otter"), "film", 1)
	b.result(from("home", "otter"), "result")
	b.pass(0)
	equal(t, b.db.batches[0], []string{"result"})
	equal(t, slices.Index(b.db.batches[1], "film"), 1)
	slow.Run()
	b.FinishEncoding(slow)
	b.pass(0)
	b.expectEmpty()
}

func TestARoomAndAnOwnerUseUpOnlyTheirOwnBudgets(t *testing.T) {
	b := newBench(t)
	const size = 1<<20 - jobBytes
	for range 20 {
		b.replay(from("home", "busy"), "busy", size)
	}
	for room := range 100 {
		b.replay(from("flood", fmt.Sprint(room)), "flood", size)
	}
	b.replay(from("home", "quiet"), "quiet", size)
	b.results(from("home", "busy"), 25_001)
	b.result(from("home", "quiet"), "result")
	b.pass(0)
	count := func(name string) int { return strings.Count(b.db.stored()+" ", name+" ") }
	equal(t, []int{count("busy"), count("flood"), count("quiet")}, []int{8, 32, 1})
	equal(t, [][]Outcome{b.outcomes["busy24999"], b.outcomes["busy25000"], b.outcomes["result"]}, [][]Outcome{{Stored}, {Dropped}, {Stored}})
	b.expectEmpty()
}

func TestAnOutageOfAnyLengthLosesNothing(t *testing.T) {
	b, otter := newBench(t), from("", "otter")
	b.db.fault = func(string) error { return errOutage }
	b.result(otter, "before")
	b.replay(otter, "film", 1)
	b.pass(time.Hour)
	equal(t, b.Available(), false)
	b.result(otter, "during")
	b.pass(time.Hour)
	b.db.fault = nil
	b.pass(retryGap)
	equal(t, b.outcomes, map[string][]Outcome{"before": {Delayed, Stored}, "during": {Delayed, Stored}})
	equal(t, slices.Sorted(strings.FieldsSeq(b.db.stored())), []string{"before", "during", "film"})
	b.expectEmpty()
}

func TestOneStaleConnectionTroublesNobody(t *testing.T) {
	b := newBench(t)
	b.db.fault = func(string) error { b.db.fault = nil; return errOutage }
	b.result(from("", "otter"), "round")
	b.pass(0)
	equal(t, b.outcomes["round"], []Outcome{Stored})
}

func TestARowThatIsAlwaysRejectedIsSetAside(t *testing.T) {
	for name, c := range map[string]struct {
		othersFollow bool
		takes        time.Duration
	}{"among others": {true, 2 * time.Second}, "alone": {false, 14 * time.Second}} {
		t.Run(name, func(t *testing.T) {
			b, otter := newBench(t), from("", "otter")
			b.db.fault = func(name string) error { return map[string]error{"bad": store.ErrRejected}[name] }
			b.result(from("", "lynx"), "neighbour")
			b.result(otter, "bad")
			b.checkpoint(otter, "state")
			b.pass(0)
			equal(t, b.db.stored(), "neighbour")
			equal(t, b.Available(), true)
			if c.othersFollow {
				b.result(from("", "lynx"), "next")
			}
			b.pass(c.takes - time.Millisecond)
			equal(t, b.outcomes["bad"], []Outcome{Delayed})
			b.pass(time.Millisecond)
			equal(t, b.outcomes["bad"], []Outcome{Delayed, Dropped})
			equal(t, strings.HasSuffix(b.db.stored(), "aside:bad state"), true)
			b.expectEmpty()
		})
	}
}

func TestAReplayThatDoesNotFitTheDiskHoldsUpNoResult(t *testing.T) {
	b, otter := newBench(t), from("", "otter")
	b.db.fault = func(name string) error { return map[string]error{"film": errOutage}[name] }
	b.replay(otter, "film", 1)
	b.pass(time.Minute)
	b.result(otter, "round")
	b.pass(0)
	equal(t, b.db.stored(), "round")
}

func TestAFencedRoomIsToldAndItsResultsReported(t *testing.T) {
	b, told := newBench(t), 0
	otter := Source{Claim: store.Claim{Room: "otter", Epoch: 7}, Fenced: func() { told++ }}
	b.db.lapsed = otter.Claim
	b.results(otter, 2*batchRows)
	b.replay(otter, "film", 1)
	b.pass(time.Second)
	equal(t, []any{b.db.stored(), told, b.outcomes["otter0"], b.outcomes["otter100"]}, []any{"", 1, []Outcome{Dropped}, []Outcome{Dropped}})
	b.expectEmpty()
}

func TestAReplayOutlastsTheClaimThatItsRoomGaveUp(t *testing.T) {
	b, otter := newBench(t), Source{Claim: store.Claim{Room: "otter", Epoch: 7}}
	b.replay(otter, "film", 1)
	slow := b.NextEncoding(Replays, b.now)
	b.Add(Closed(otter), b.now)
	b.pass(time.Second)
	b.db.lapsed = otter.Claim
	slow.Run()
	b.FinishEncoding(slow)
	b.pass(0)
	equal(t, b.db.stored(), "closed:otter film")
}

func TestAPanicInEncodingCostsOnlyThatJob(t *testing.T) {
	b, otter := newBench(t), from("", "otter")
	b.Add(Rescue(otter, store.Save{}, func() []byte { panic("oops") }), b.now)
	b.result(otter, "round")
	b.pass(0)
	equal(t, b.db.stored(), "round")
	b.expectEmpty()
}

// Jobs come while others are being encoded or written, and the database fails.
func TestNoStateIsStoredAheadOfAnEarlierResult(t *testing.T) {
	for seed := range uint64(300) {
		random, b := rand.New(rand.NewPCG(seed, 0)), newBench(t)
		var encodings []*Encoding
		var batch *Batch
		var records []string
		lastState := map[string]string{}
		before := map[string][]string{} // a checkpoint's room's records so far
		for step := range 300 {
			room := fmt.Sprint("room", random.IntN(3))
			source, name := from(room[:4+random.IntN(2)], room), fmt.Sprint(room, "/", step)
			switch random.IntN(12) {
			case 0:
				b.result(source, name)
				records = append(records, name)
			case 1:
				b.Add(Rescue(source, store.Save{}, text(name)), b.now)
				records = append(records, name)
			case 2, 3:
				b.checkpoint(source, name)
				lastState[room], before[name] = name, slices.DeleteFunc(slices.Clone(records), func(r string) bool { return r[:5] != room })
			case 4:
				b.Add(Closed(source), b.now)
				lastState[room] = "closed:" + room
			case 5, 6:
				if e := b.NextEncoding(Essential, b.now); e != nil {
					encodings = append(encodings, e)
				}
			case 7:
				if len(encodings) > 0 {
					encodings[0].Run()
					b.FinishEncoding(encodings[0])
					encodings = encodings[1:]
				}
			case 8, 9, 10:
				if batch == nil {
					batch = b.NextBatch(b.now)
					continue
				}
				b.db.fault = func(string) error { return []error{nil, nil, nil, errOutage}[random.IntN(4)] }
				batch.Run(t.Context(), b.db)
				b.FinishBatch(batch, b.now)
				batch, b.db.fault = nil, nil
			default:
				b.now = b.now.Add(time.Duration(random.IntN(1500)) * time.Millisecond)
			}
		}
		for _, e := range encodings {
			e.Run()
			b.FinishEncoding(e)
		}
		if batch != nil {
			batch.Run(t.Context(), b.db)
			b.FinishBatch(batch, b.now)
		}
		b.pass(time.Minute)
		b.expectEmpty()

		stored, standing := map[string]bool{}, map[string]string{}
		for name := range strings.FieldsSeq(b.db.stored()) {
			if slices.ContainsFunc(before[name], func(r string) bool { return !stored[r] }) {
				t.Fatalf("seed %d: %s came before one of %v", seed, name, before[name])
			}
			if stored[name] = true; !slices.Contains(records, name) {
				standing[strings.TrimPrefix(name, "closed:")[:5]] = name
			}
		}
		equal(t, standing, lastState)
		equal(t, slices.DeleteFunc(records, func(r string) bool { return stored[r] }), []string{})
	}
}
