package e2e

import (
	"fmt"
	"net/http"
	"os"
	"strconv"
	"testing"

	"snake.example/snake/protocol"
)

func TestASaveIsRefusedOnceTheDataFolderIsDeleted(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	p := startRound(s.site, "", soloPond, "")
	if err := os.RemoveAll(s.Data); err != nil {
		t.Skipf("this system deletes no file that is open: %v", err)
	}
	p.Send(`{"type":"save"}`)
	mustContain(t, p.AwaitError(protocol.CodeSaveFailed), "not saved")
	s.AwaitOutput("deleted or replaced")
	p.AwaitFrame("the warning", func(f *protocol.Frame) bool { return f.StorageDown })
	expectStatus(t, s.Get("/readyz"), http.StatusServiceUnavailable, "nothing is being stored")
}

// A limit on the size of files stands in for the full disk, and needs no privilege.
func TestAServerStartedOnAFullDiskRecoversByItself(t *testing.T) {
	t.Parallel()
	prlimit, s := need(t, "prlimit"), startServer(t)
	before := startRound(s.site, "mink", soloPond, "")
	s.Stop()

	s.Program = scratchFile(t, "full-disk", fmt.Sprintf("#!/bin/sh\nexec %q --fsize=0: %q \"$@\"\n", prlimit, binary(t, "snake-server")))
	if err := os.Chmod(s.Program, 0o700); err != nil {
		t.Fatal(err)
	}
	s.Start()
	s.AwaitOutput("nothing is saved")
	expectStatus(t, s.Get("/readyz"), http.StatusServiceUnavailable, "nothing is being stored")
	expectStatus(t, s.Get("/healthz"), http.StatusOK)
	bob := startRound(s.site, "lynx", `"name":"bob","mode":"traps","token":"`+bobsToken+`"`, `,"tick_ms":20,"width":9,"height":9`)
	mustContain(t, bob.AwaitError(protocol.CodeNotStored), "not stored")
	if !bob.Frame.StorageDown {
		t.Error("the frames do not say that storage is down")
	}

	mustSucceed(t, runProgram(t, s.Env, prlimit, "--pid", strconv.Itoa(s.command.Process.Pid), "--fsize=unlimited:"))
	eventually(t, "/readyz to pass", func() bool { return s.Get("/readyz").Status == http.StatusOK })
	var history protocol.History
	s.As(bobsToken).GetJSON("/api/v1/history", &history)
	if len(history.Games) != 1 {
		t.Fatalf("the round played meanwhile was not stored: %+v", history)
	}
	expectStatus(t, s.Get("/api/v1/replays/"+history.Games[0].Replay), http.StatusOK)
	s.AwaitOutput("rooms restored")
	s.Join("", `"resume":%q`, before.Resume)
}

func TestALaterGoFromAFinishedSaveIsPractice(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada := s.As(adasToken)
	id, _ := pauseAndSave(startRound(s.site, "", soloPond, ""))
	for _, want := range []protocol.Unranked{protocol.UnrankedOptions, protocol.UnrankedPractice} {
		p := loadSave(s.site, id)
		if p.Frame.Unranked != want {
			t.Errorf("the go is unranked for %q, want %q", p.Frame.Unranked, want)
		}
		p.Send(`{"type":"turn","dir":%q}`, p.Frame.Snakes[0].Dir)
		p.AwaitPhase(protocol.PhasePlaying)
		p.Send(`{"type":"end"}`)
		p.AwaitPhase(protocol.PhaseOver)
		expectStatus(t, ada.Get("/api/v1/history?limit=1"), http.StatusOK, `"place":1`, `"unranked":"`+string(want)+`"`)
		expectStatus(t, ada.Get("/api/v1/saves"), http.StatusOK, `"practice":true`)
	}
	expectStatus(t, ada.Get("/api/v1/history"), http.StatusOK, `"total":2`)
}
