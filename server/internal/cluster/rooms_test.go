package cluster

import (
	"fmt"
	"testing"

	"snake.example/snake/protocol"
)

func testIntent(t *testing.T, d database) {
	const wantsNew, wantsExisting = `,"intent":"new"`, `,"intent":"existing"`
	a, b := d.start(), d.start()
	b.knock("mink", wantsExisting).dismissed(protocol.CodeUnknownRoom, protocol.CloseFinal)
	watcher := a.join("mink", `,"watch":true`)
	a.join("crawl", `,"options":{"tick_ms":2000}`)
	a.flush()
	listed := func(want string) {
		t.Helper()
		eventually(t, "the list "+want, func() bool { return fmt.Sprint(b.Hub.Rooms(t.Context())) == want })
	}
	listed("[{crawl race normal lobby 1 8 false}]")
	equal(t, b.join("", `,"options":{"tick_ms":2000}`).Room, "crawl")
	quick := b.join("", "")
	equal(t, b.Registry.Runs(quick.Room), true)
	quick.send(`{"type":"leave"}`)

	b.knock("mink", wantsExisting).dismissed(protocol.CodeUnknownRoom, protocol.CloseFinal)
	host := b.join("mink", wantsNew+`,"mode":"tron"`)
	for await[*protocol.Frame](watcher).Mode != "tron" {
		continue
	}
	for _, n := range []*testNode{a, b} {
		n.knock("mink", wantsNew).dismissed(protocol.CodeRoomExists, protocol.CloseFinal)
		n.join("mink", wantsExisting)
	}
	host.send(`{"type":"lock","locked":true}`)
	listed("[{mink tron normal lobby 3 8 true} {crawl race normal lobby 2 8 false}]")
}

func testShares(t *testing.T, d database) {
	const huge = `,"options":{"private":true,"width":256,"height":256}`
	a, b := d.start(), d.start()
	for range 4 {
		b.resume(a.join("", huge))
	}
	a.knock("", huge).dismissed(protocol.CodeShareUsed, protocol.CloseRetry)
	a.shutDown()
	b.look()
	equal(t, len(b.Registry.Claims()), 4)
	b.knock("", huge).dismissed(protocol.CodeShareUsed, protocol.CloseRetry)
}
