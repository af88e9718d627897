package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

const iniFixture = projectRoot + "/client/internal/inisave/testdata/save"

// A recordsUser runs snake-client's subcommands on one data folder.
type recordsUser struct {
	t    *testing.T
	data string
	env  []string
}

func newRecordsUser(t *testing.T) recordsUser {
	data := filepath.Join(t.TempDir(), "data")
	return recordsUser{t, data, scratchEnv(t, "SNAKE_LOCAL_PORT=0", "SNAKE_DATA="+data)}
}

// run expects that exit code, and returns all that was printed.
func (u recordsUser) run(code int, args ...string) string {
	u.t.Helper()
	got := runCommand(u.t, u.env, "snake-client", args...)
	if got.Code != code || code != 0 && got.Stdout != "" {
		u.t.Fatalf("%v: want exit %d, got %+v", args, code, got)
	}
	return got.Stdout + got.Stderr
}

// runOnFullDisk expects a failure when no file may grow past some blocks.
func (u recordsUser) runOnFullDisk(blocks int, args ...string) string {
	u.t.Helper()
	script := fmt.Sprintf(`ulimit -f %d; exec "$0" "$@"`, blocks)
	p := startProcess(u.t, u.env, need(u.t, "sh"), append([]string{"-c", script, binary(u.t, "snake-client")}, args...)...)
	if code := p.Wait(); code != 1 {
		u.t.Fatalf("%v: exit %d: %s", args, code, p.Output())
	}
	return p.Output()
}

// iniEdited copies the fixture, with one replacement.
func iniEdited(t *testing.T, old, replacement string) string {
	dir := t.TempDir()
	for name, text := range iniFolder(t, iniFixture) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.ReplaceAll(text, old, replacement)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// iniFolder returns each entry's text, which is empty for a folder.
func iniFolder(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = string(text)
	}
	return files
}

func TestExportGivesBackTheNewestImportByteForByte(t *testing.T) {
	t.Parallel()
	for _, address := range [][]string{nil, {startServer(t).Address}} {
		user, out := newRecordsUser(t), filepath.Join(t.TempDir(), "new")
		mustContain(t, user.run(1, append([]string{"export", out}, address...)...), "no saved traps game")
		user.run(0, append([]string{"import", iniEdited(t, "Score=4", "Score=9")}, address...)...)
		// Food and a trap under the body are valid there.
		under := iniEdited(t, "Trap0=1,1", "Trap0=32,8")
		mustContain(t, user.run(0, append([]string{"import", under}, address...)...), "score 4, length 6, traps 2")
		user.run(0, append([]string{"export", out}, address...)...)
		if got := iniFolder(t, out); !maps.Equal(got, iniFolder(t, under)) {
			t.Errorf("exported %q", got)
		}
	}
}

func TestABadSaveIsNamedInThePlayersLanguageAndImportsNothing(t *testing.T) {
	t.Parallel()
	user, gap := newRecordsUser(t), iniEdited(t, "Part3=31,9", "Part3=30,8")
	mustContain(t, user.run(1, "import", gap), filepath.Join(gap, "snake.ini")+", line 10", "gap")
	mustContain(t, user.run(1, "import", gap, "--lang", "zh"), "snake.ini 第 10 行", "断口")
	mustContain(t, user.run(1, "import", t.TempDir()), "snake.ini is missing")
	mustContain(t, user.run(1, "export", t.TempDir()), "no saved traps game")
}

func TestClientsShareOneNewDataFolder(t *testing.T) {
	t.Parallel()
	user := newRecordsUser(t)
	var clients []*process
	for range 6 {
		clients = append(clients, startProcess(t, user.env, binary(t, "snake-client"), "import", iniFixture))
	}
	for _, client := range clients {
		if client.Wait() != 0 {
			t.Error(client.Output())
		}
	}
	// A server on the same folder shows that all six belong to one player.
	server := newServer(t)
	server.Data = user.data
	server.Start()
	var list protocol.SaveList
	if server.As(user.token("this machine")).GetJSON("/api/v1/saves", &list); len(list.Saves) != 6 {
		t.Errorf("the saves are %+v", list.Saves)
	}
}

func (u recordsUser) token(server string) string {
	var kept struct{ Tokens map[string]string }
	text, err := os.ReadFile(filepath.Join(u.data, "tokens.json"))
	if err := errors.Join(err, json.Unmarshal(text, &kept)); err != nil {
		u.t.Fatal(err)
	}
	return kept.Tokens[server]
}

func TestCommandsReportADamagedDatabaseAndOverwriteNothing(t *testing.T) {
	t.Parallel()
	user, out := newRecordsUser(t), iniEdited(t, "Score=4", "Score=9")
	user.run(0, "import", iniFixture)
	database := filepath.Join(user.data, "snake.db")
	if err := os.WriteFile(database, []byte(strings.Repeat("not a database\n", 1000)), 0o600); err != nil {
		t.Fatal(err)
	}
	data, exported := iniFolder(t, user.data), iniFolder(t, out)
	for _, args := range [][]string{{"import", iniFixture}, {"export", out}, {"scores"}} {
		mustContain(t, user.run(1, args...), "damaged", database)
		mustContain(t, user.run(1, append(args, "--lang", "zh")...), database)
	}
	if iniFolder(t, user.data)["snake.db"] != data["snake.db"] || !maps.Equal(iniFolder(t, out), exported) {
		t.Error("a file was changed")
	}
}

func TestCommandsReportAFullDiskAndOverwriteNothing(t *testing.T) {
	t.Parallel()
	user, out := newRecordsUser(t), iniEdited(t, "Score=4", "Score=9")
	mustContain(t, user.runOnFullDisk(0, "import", iniFixture), "can't write", "tokens.json")
	user.run(0, "import", iniFixture)
	mustContain(t, user.runOnFullDisk(1, "import", out), "snake.db")

	// From a server, the save can be read, and it is the writing that fails.
	address, before := startServer(t).Address, iniFolder(t, out)
	user.run(0, "import", iniFixture, address)
	mustContain(t, user.runOnFullDisk(0, "export", out, address), "nothing was exported")
	if after := iniFolder(t, out); !maps.Equal(after, before) {
		t.Errorf("the folder now holds %q", after)
	}
	mustContain(t, user.run(0, "export", out), "score 4", "The save that was there is now in")
}

func TestScoresListsOwnGamesAndTheBest(t *testing.T) {
	t.Parallel()
	server, user := startServer(t), newRecordsUser(t)
	mustContain(t, user.run(0, "scores", server.Address), "No scores yet")
	token := user.token(strings.Replace(server.URL, "127.0.0.1", "localhost", 1))
	var players []*player
	for name, token := range map[string]string{"=1+1": token, "小明": token, "stranger": "somebody else's token"} {
		p := server.Join("", `"name":%q,"token":%q,"mode":"classic","speed":"hard","options":{"private":true}`, name, token)
		p.Send(`{"type":"ready"}`)
		players = append(players, p)
	}
	for _, p := range players {
		p.AwaitPhase(protocol.PhaseWaiting)
		p.Send(`{"type":"turn","dir":"up"}`)
	}
	for _, p := range players {
		p.AwaitPhase(protocol.PhaseOver)
	}
	eventually(t, "the best games of two people", func() bool {
		return strings.Contains(user.run(0, "scores", server.Address, "--best"), "2 records") &&
			strings.Contains(user.run(0, "scores", server.Address), "2 records")
	})

	var own protocol.ScoreList
	if err := json.Unmarshal([]byte(user.run(0, "scores", server.Address, "--json")), &own); err != nil || len(own.Scores) != 2 {
		t.Fatalf("got %+v, %v", own, err)
	}
	mustContain(t, user.run(0, "scores", server.Address, "--csv"), "number,name,score,mode,speed,at,", ",'=1+1,", ",小明,")
	mustContain(t, user.run(0, "scores", server.Address, "--lang", "zh"), "得分", "小明", "共 2 条记录")
	mustContain(t, user.run(0, "scores"), "No scores yet")
	mustContain(t, user.run(2, "scores", "--json", "--csv"), "can't be used together")
	mustContain(t, user.run(2, "scores", "localhost:99999"), "1 to 65535")
	mustContain(t, user.run(1, "scores", freeAddress(t)), "No server answers")
}
