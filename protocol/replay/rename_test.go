package replay_test

import (
	"bytes"
	"fmt"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

func TestRenamingReachesEveryNameOfOneSnakeAndNothingElse(t *testing.T) {
	const tricky = `"id":1,"name":"a\`
	frame := func(first string) []byte {
		return protocol.Encode(&protocol.Frame{
			Status:  protocol.Status{Width: 9, Height: 9, Map: "ada"},
			Snakes:  []protocol.Snake{{Seat: protocol.Seat{ID: 1, Name: first}}, {Seat: protocol.Seat{ID: 11, Name: "ada"}}, {Seat: protocol.Seat{ID: 2, Name: tricky}}},
			Results: []protocol.Result{{ID: 11, Name: "ada"}, {ID: 1, Name: first}},
			Series:  &protocol.Series{Standings: []protocol.Standing{{ID: 1, Name: first}}},
		})
	}
	var got, want replay.Recorder
	for recorder, name := range map[*replay.Recorder]string{&got: "ada", &want: `<小"明>`} {
		recorder.Frame(frame(name))
		recorder.Extended([]byte(`{"id":1,"name":"ada"}`), []byte{16, 0})
		recorder.Frame(frame(name))
	}
	earlier, file, seen := got, got.File(), map[string]int{}
	got.Rename(func(id int, name string) string {
		if seen[fmt.Sprint(id, name)]++; id == 1 {
			return `<小"明>`
		}
		return name
	})
	if !bytes.Equal(got.File(), want.File()) || !bytes.Equal(earlier.File(), file) {
		t.Error("the recording differs from one made with the new name, or its copy has changed")
	}
	if len(seen) != 3 || seen["1ada"] != 6 || seen["11ada"] != 4 || seen["2"+tricky] != 2 {
		t.Errorf("it met %v", seen)
	}
}
