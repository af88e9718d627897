package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func TestTheAdminCommandsOnARunningServer(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	data := s.Data
	config := scratchFile(t, "server.toml", "data = '"+data+"'\nchat = false")
	try := func(args ...string) outcome {
		return runCommand(t, scratchEnv(t, "SNAKE_YES=1"), "snake-server", append(append([]string{"admin"}, args...), "--config", config)...)
	}
	admin := func(args ...string) string { return mustSucceed(t, try(args...)) }
	crashSolo(s.site, "one", `"name":"小明\u001b[2J","token":"`+webToken+`"`, "")
	guest := s.Join("den", `"name":"lin"`)
	var players []struct{ ID, Name string }
	eventually(t, "both players", func() bool {
		return json.Unmarshal([]byte(admin("players", "--json")), &players) == nil && len(players) == 2
	})
	id := players[1].ID
	mustMatch(t, admin("players"), `(?m)^\w{8}  lin   0 +guest, in den\n`+id+`  小明  1 `)
	mustContain(t, admin("rooms"), "den", "lobby", "lin")
	mustContain(t, admin("close", "Den"), "Closed room den")
	guest.AwaitError(protocol.CodeRoomClosed)
	mustContain(t, admin("rename", id[:4], "Ming Li")+admin("ban", id)+admin("unban", id)+admin("export", id), "is now", "Banned", `"name": "Ming Li"`)

	game := strings.Fields(strings.Split(admin("scores", id), "\n")[1])[0]
	for command, cause := range map[string]string{
		"forget " + id: "add --yes", "remove-score " + game: "add --yes", "ban ffffffff": "nobody has the id", "ban 1": "too short", "unban " + id: "not banned",
	} {
		if got := try(strings.Fields(command)...); got.Code != 1 || !strings.Contains(got.Stderr, cause) {
			t.Errorf("%s gave %+v, want %s", command, got, cause)
		}
	}
	asking := startTerminal(t, 160, 20, scratchEnv(t), binary(t, "snake-server"), "admin", "forget", id, "--data", data)
	asking.AwaitText("Ming Li", "Go on?")
	asking.Press("y", "Enter")
	if code, log := asking.Wait(), admin("log"); code != 0 || strings.Contains(log, "Ming") || strings.Contains(log, id) || strings.Count(log, "(forgotten)") != 5 {
		t.Errorf("forget exited with %d, and the log is\n%s", code, log)
	}

	s.Stop()
	if os.Geteuid() == 0 {
		expectRootLeavesNoFilesOfItsOwn(t, data, func() { admin("compact") })
	}
}

// expectRootLeavesNoFilesOfItsOwn starts from a folder as it is after a backup was restored.
func expectRootLeavesNoFilesOfItsOwn(t *testing.T, data string, act func()) {
	const nobody = 65534
	locks, _ := filepath.Glob(filepath.Join(data, "*.lock"))
	for _, lock := range locks {
		_ = os.Remove(lock)
	}
	if err := filepath.WalkDir(data, func(path string, _ fs.DirEntry, _ error) error { return os.Chown(path, nobody, nobody) }); err != nil {
		t.Fatal(err)
	}
	act()
	if roots := mustSucceed(t, runProgram(t, nil, need(t, "find"), data, "-user", "root")); roots != "" {
		t.Errorf("root owns %s", roots)
	}
}

func TestInAClassroomEachClientAsksForAnotherNameAndOffersNoChat(t *testing.T) {
	t.Parallel()
	s := startSSHServer(t, "--chat", "off", "--blocked-words", scratchFile(t, "words.txt", "poop"))
	s.Join("den", `"name":"lin"`)
	remote := s.Visit(newSSHKey(t), "-t", "poop@127.0.0.1", "den")
	remote.AwaitText("Choose another")
	remote.Press("BSpace", "BSpace", "l", "o", "Enter")
	if lobby := remote.AwaitText("polo", "lin"); strings.Contains(strings.ToLower(lobby), "chat") {
		t.Errorf("the lobby offers chat:\n%s", lobby)
	}

	page := startBrowser(t)
	page.Open(s.URL, "Quick race")
	page.Remember("name", "P00P")
	page.Open(s.URL+"/r/den", "Choose another name")
	page.Submit("name", "Robin")
	page.AwaitText("Robin", "polo")
	if hidden := page.Eval(`String(document.querySelector(".chat").hidden)`); !strings.Contains(hidden, "true") {
		t.Errorf("the chat's being hidden is %s", hidden)
	}
}
