package server_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
	"snake.example/snake/server/internal/store"
)

// A host is a server with a client's way into it.
type host struct {
	client.Server
	t     *testing.T
	rooms *server.Server
}

func startHost(t *testing.T, config server.Config) host {
	t.Helper()
	if config.DataDir == "" {
		config.DataDir = t.TempDir()
	}
	rooms, err := server.New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	h := host{t: t, rooms: rooms}
	h.Token = "a token of some length"
	h.Dial = func(ctx context.Context) (net.Conn, error) { return rooms.Dial(ctx, nil) }
	t.Cleanup(h.stop)
	return h
}

func (h host) stop() {
	if err := h.rooms.Shutdown(context.Background()); err != nil {
		h.t.Error(err)
	}
}

func (h host) join(room string, join protocol.Join) *client.Session {
	h.t.Helper()
	session, err := h.Join(h.t.Context(), room, join)
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(session.Close)
	return session
}

func (h host) listed() (names []string) {
	h.t.Helper()
	rooms, err := h.Rooms(h.t.Context())
	if err != nil {
		h.t.Fatal(err)
	}
	for _, room := range rooms {
		names = append(names, fmt.Sprint(room.Name, ":", room.Players))
	}
	return names
}

func codeOf(err error) protocol.Code {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal.Code
	}
	return ""
}

func TestPeopleWhoArriveTogetherFillOneRoomBeforeTheNext(t *testing.T) {
	h := startHost(t, server.Config{})
	var arrivals sync.WaitGroup
	for range 11 {
		arrivals.Go(func() {
			if session, err := h.Join(t.Context(), "", protocol.Join{Name: "ada"}); err != nil {
				t.Error(err)
			} else {
				t.Cleanup(session.Close)
			}
		})
	}
	arrivals.Wait()
	if got := h.listed(); len(got) != 2 || !strings.HasSuffix(got[0], ":8") || !strings.HasSuffix(got[1], ":3") {
		t.Fatalf("got %v", got)
	}
}

func TestAPrivateRoomIsReachedOnlyByItsRealName(t *testing.T) {
	h := startHost(t, server.Config{})
	name := h.join("den", protocol.Join{Name: "ada", Options: protocol.Options{Private: true}}).Joined().Room
	if friend := h.join(name, protocol.Join{Name: "lin"}).Joined(); friend.Room != name || len(h.listed()) != 0 {
		t.Fatalf("the friend is in %s, and %v are listed", friend.Room, h.listed())
	}
	for _, guess := range []string{"den", ""} {
		if h.join(guess, protocol.Join{Name: "eve"}).Joined().Room == name {
			t.Errorf("%q led into the private room", guess)
		}
	}
}

func TestTheServersLimitsAreNamedAndGivenBack(t *testing.T) {
	for what, config := range map[string]server.Config{"1 rooms": {MaxRooms: 1}, "7 bots": {MaxBots: 7}, "1000 board cells": {MaxCells: 1000}} {
		h := startHost(t, config)
		first := h.join("first", protocol.Join{Name: "ada"})
		if _, err := h.Join(t.Context(), "second", protocol.Join{Name: "lin"}); codeOf(err) != protocol.CodeServerFull || !strings.Contains(err.Error(), what) {
			t.Fatalf("%s: got %v", what, err)
		}
		first.Close()
		eventually(t, "the room to go", func() bool { return len(h.listed()) == 0 })
		h.join("second", protocol.Join{Name: "lin"})
	}
}

func TestARestartKeepsSeatsAndSetsADamagedRoomAside(t *testing.T) {
	var log bytes.Buffer
	config := server.Config{DataDir: t.TempDir()}
	before := startHost(t, config)
	seat := before.join("mink", protocol.Join{Name: "ada"}).Joined()
	before.stop()

	db, err := store.Open(t.Context(), config.DataDir, "")
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.Write(t.Context(), []store.Update{{Claim: store.Claim{Room: "wreck"}, Checkpoint: []byte("{")}})
	if err = errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}

	config.Logger = slog.New(slog.NewTextHandler(&log, nil))
	after := startHost(t, config)
	if back := after.join("", protocol.Join{Name: "ada", Resume: seat.Resume}).Joined(); back != seat || len(after.listed()) != 1 {
		t.Errorf("got %+v among %v, want %+v", back, after.listed(), seat)
	}
	after.stop()
	if !strings.Contains(log.String(), `set aside" room=wreck`) {
		t.Errorf("the log says: %s", &log)
	}
}

func TestMapsComeFromAFolderAndAWrongOneIsNamed(t *testing.T) {
	config := server.Config{DataDir: t.TempDir(), MapsDir: t.TempDir()}
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(config.MapsDir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	open := strings.Repeat(strings.Repeat(".", 20)+"\n", 10)
	write("My Yard.txt", open+"#...................\n"+open)
	write("notes.md", "not a map")
	frame, err := startHost(t, config).join("", protocol.Join{Name: "ada", Options: protocol.Options{Map: "my-yard"}}).Next(t.Context())
	if err != nil || frame.Width != 20 || frame.Height != 21 || len(frame.Walls) != 1 {
		t.Fatalf("got %+v, %v", frame, err)
	}
	write("wrong.txt", open+"..?.................\n")
	if _, err := server.New(t.Context(), config); err == nil || !strings.Contains(err.Error(), `wrong.txt: map "wrong", line 11, column 3`) {
		t.Fatalf("got %v", err)
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

var visits = flag.Int("visits", 2000, "how many visits must leave nothing behind; CI makes 10000")

func TestVisitsLeaveNothingBehind(t *testing.T) {
	h := startHost(t, server.Config{})
	site := httptest.NewServer(h.rooms.Handler())
	defer site.Close()
	address, _ := client.ParseAddress(site.URL)
	comeAndGo := func(visits int) {
		var visitors sync.WaitGroup
		for visitor := range 20 {
			visitors.Go(func() {
				for visit := range visits / 20 {
					room := fmt.Sprint("room", visitor/2, "-", visit)
					session, err := client.Server{Address: address}.Join(t.Context(), room, protocol.Join{Name: "ada", Options: protocol.Options{Bots: new(0)}})
					if err != nil {
						t.Error(err)
						return
					}
					session.Close()
				}
			})
		}
		visitors.Wait()
		eventually(t, "the rooms to go", func() bool { return len(h.listed()) == 0 })
	}
	comeAndGo(20)
	goroutines, atStart := goleak.IgnoreCurrent(), liveHeap()
	comeAndGo(*visits)
	eventually(t, "the goroutines to end", func() bool { return goleak.Find(goroutines) == nil })
	const slack = 1 << 20 // about 100 bytes for each of 10,000 visits
	eventually(t, "the heap to shrink", func() bool { return liveHeap() < atStart+slack })
	t.Logf("heap: %d KiB before, %d KiB after", atStart>>10, liveHeap()>>10)
}

func liveHeap() uint64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}
