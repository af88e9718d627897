package protocol

import (
	"fmt"
	"testing"
)

func TestAPathGivesTheBodyAtAnyTick(t *testing.T) {
	path := Path{Start: []Cell{{1, 0}, {0, 0}}, Moves: "rddlu", Meals: []int{2, 3}}
	for tick, want := range map[int]string{
		-1: "[{1 0} {0 0}] 0",
		0:  "[{1 0} {0 0}] 0",
		1:  "[{2 0} {1 0}] 0",
		2:  "[{2 1} {2 0} {2 0}] 1",
		3:  "[{2 2} {2 1} {2 0} {2 0}] 2",
		4:  "[{1 2} {2 2} {2 1} {2 0}] 2",
		5:  "[{1 1} {1 2} {2 2} {2 1}] 2",
		99: "[{1 1} {1 2} {2 2} {2 1}] 2",
	} {
		if got := fmt.Sprint(path.Body(tick), path.Score(tick)); got != want {
			t.Errorf("at tick %d: got %s, want %s", tick, got, want)
		}
	}
}

func TestAPathGoesOnFromItsStartAfterACrash(t *testing.T) {
	path := Path{Start: []Cell{{1, 0}, {0, 0}}, Moves: "rr--sdd-s", Meals: []int{1, 2, 7}}
	for tick, want := range map[int]string{
		3: "[]",
		4: "[]",
		5: "[{1 0} {0 0} {0 0} {0 0}]",
		6: "[{1 1} {1 0} {0 0} {0 0}]",
		7: "[{1 2} {1 1} {1 0} {0 0} {0 0}]",
		8: "[]",
		9: "[{1 0} {0 0} {0 0} {0 0} {0 0}]",
	} {
		if got := fmt.Sprint(path.Body(tick)); got != want {
			t.Errorf("at tick %d: got %s, want %s", tick, got, want)
		}
	}
}

func TestAPathThatMakesNoSenseStillGivesABody(t *testing.T) {
	path := Path{Start: []Cell{{1, 0}}, Moves: "r?", Meals: []int{-4, 0, 0, 0, 9, 1}}
	for tick := range 4 {
		if body := path.Body(tick); len(body) == 0 || len(body) > tick+len(path.Meals) {
			t.Errorf("at tick %d: got %v", tick, body)
		}
	}
	if body := (Path{Moves: "rr"}).Body(1); body != nil {
		t.Errorf("with no start: got %v", body)
	}
}
