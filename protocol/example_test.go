package protocol_test

import (
	"fmt"
	"log"

	"snake.example/snake/protocol"
)

func ExampleEncode() {
	fmt.Printf("%s\n", protocol.Encode(&protocol.Turn{Dir: protocol.Up, Tick: 12}))
	// Output: {"type":"turn","dir":"up","tick":12}
}

func ExampleDecode() {
	message, err := protocol.Decode([]byte(`{"type":"error","code":"shutting_down","message":"Back in a moment."}`))
	if err != nil {
		log.Fatal(err)
	}
	switch m := message.(type) {
	case *protocol.Frame:
		fmt.Println("tick", m.Tick)
	case *protocol.Error:
		fmt.Println(m.Message, "Retry:", m.Code.Temporary())
	}
	// Output: Back in a moment. Retry: true
}

// A server sends the difference between two frames, and a client that has the
// first builds the second.
func ExampleFrame_Apply() {
	before := &protocol.Frame{
		Status: protocol.Status{Width: 10, Height: 10},
		Snakes: []protocol.Snake{{Alive: true, Dir: protocol.Right, Body: []protocol.Cell{{X: 2, Y: 5}, {X: 1, Y: 5}}}},
	}
	after := before.Clone()
	after.Tick++
	after.Snakes[0].Dir, after.Snakes[0].Body = protocol.Up, []protocol.Cell{{X: 2, Y: 4}, {X: 2, Y: 5}}
	step, _ := protocol.AppendStep(nil, before, after)

	if err := before.Apply(step); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(step), "bytes:", before.Snakes[0].Body)
	// Output: 2 bytes: [{2 4} {2 5}]
}

func ExampleCleanRoom() {
	fmt.Println(protocol.CleanRoom("Ada's Friday Fun!"))
	// Output: adas-friday-fun
}
