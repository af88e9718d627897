package animation

import (
	"bytes"
	"image/gif"
	"slices"
	"testing"
	"time"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

func TestEachPictureStaysForItsOwnTick(t *testing.T) {
	var recorder replay.Recorder
	for tick, tickMS := range []int{200, 200, 150, 100, 100} {
		recorder.Frame(protocol.Encode(&protocol.Frame{
			Tick: tick, Status: protocol.Status{Width: 9, Height: 9, TickMS: tickMS}, Food: []protocol.Food{{X: tick, Size: 1}},
		}))
	}
	recording, _ := replay.Read(bytes.NewReader(recorder.File()))
	drawn, err := Draw(t.Context(), recording, Script{Language: text.English})
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(drawn.File))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(film.Delay, []int{20, 20, 15, 10, 300}) || drawn.Length != 650*time.Millisecond {
		t.Errorf("the pictures stay for %v hundredths of a second, and cover %v", film.Delay, drawn.Length)
	}
}
