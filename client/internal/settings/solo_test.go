package settings

import (
	"reflect"
	"testing"

	"snake.example/snake/protocol"
)

func TestTheFixtureOfSoloChoicesOpensWhole(t *testing.T) {
	want := map[string]Solo{"classic": {Speed: protocol.Rising, Map: "ring"}, "race": {Snakes: new(6), Level: "7"}}
	if got := LoadSolo("testdata/rivals-1.json"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
