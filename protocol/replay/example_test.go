package replay_test

import (
	"bytes"
	"fmt"
	"log"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

func Example() {
	before := &protocol.Frame{
		Status: protocol.Status{Width: 5, Height: 5},
		Snakes: []protocol.Snake{{Seat: protocol.Seat{ID: 1, Name: "ada"}, Alive: true, Dir: protocol.Up, Body: []protocol.Cell{{}}}},
	}
	after := before.Clone()
	after.Tick++
	ada := after.Snake(1)
	ada.Alive, ada.Body, ada.Death.Cause = false, nil, protocol.CauseWall
	step, _ := protocol.AppendStep(nil, before, after)

	var recorder replay.Recorder
	recorder.Frame(protocol.Encode(before))
	recorder.Step(step)

	round, err := replay.Read(bytes.NewReader(recorder.File()))
	if err != nil {
		log.Fatal(err)
	}
	for _, crash := range round.Crashes() {
		frame := round.Frame(crash.Position)
		snake := frame.Snake(crash.Snake)
		fmt.Printf("tick %d: %s, %s\n", frame.Tick, snake.Name, snake.Death.Cause)
	}
	// Output: tick 1: ada, wall
}
