package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/alecthomas/kong"

	"snake.example/snake/client/bots"
	"snake.example/snake/client/console"
	"snake.example/snake/server/tournament"
)

func parsed[T any](t *testing.T, args ...string) (*T, *kong.Context) {
	t.Helper()
	command := new(T)
	context, err := kong.Must(command).Parse(args)
	if err != nil {
		t.Fatal(err)
	}
	return command, context
}

// playLadder is the command up to its final. It returns what that said, its error included.
func playLadder(ctx context.Context, t *testing.T, args ...string) (table *tournament.Table, said string) {
	t.Helper()
	command, _ := parsed[tournamentCommand](t, append([]string{"--games", "2", "--max-ticks", "3", "--bot", "easy"}, args...)...)
	var notes strings.Builder
	run := newContest(command, console.Console{Language: "en", Out: io.Discard, Notes: &notes})
	defer run.programs.Close()
	table, _, err := run.play(ctx, &globals{Data: t.TempDir()})
	if err != nil {
		notes.WriteString(err.Error())
	}
	return table, notes.String()
}

func TestAFinishedTournamentOutlastsLaterOnesAndIsNotPlayedAgainForItsFinal(t *testing.T) {
	const kept, setAside = "has been played already", "finished tournament is kept at"
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, flags := range [][]string{{"--report", "r"}, {"--journal", "j"}, {"--report", "r", "--journal", "j"}} {
		t.Chdir(t.TempDir())
		reports := flags[0] == "--report"
		run := func(ctx context.Context, seed int, more ...string) string {
			_, said := playLadder(ctx, t, slices.Concat(flags, []string{"--bot", "normal", "--seed", strconv.Itoa(seed)}, more)...)
			return said
		}
		expect := func(said, words string, want bool) {
			t.Helper()
			if strings.Contains(said, words) != want {
				t.Errorf("with %v, that it says %q is not %v:\n%s", flags, words, want, said)
			}
		}
		expect(run(t.Context(), 1), setAside, false)
		expect(run(t.Context(), 1, "--final"), kept, true)
		expect(run(t.Context(), 2, "--final"), `it had --seed "1"`, true)

		// The same command again, and Ctrl-C.
		said := run(stopped, 1)
		expect(said, setAside, reports)
		expect(said, "stopped after 0 of 2", true)
		expect(run(t.Context(), 1, "--final"), kept, true)

		expect(run(t.Context(), 2), kept, false)
		said = run(t.Context(), 1, "--final")
		expect(said, kept, true)
		expect(said, filepath.Join("earlier", "1", "index.html"), reports)
		expect(run(t.Context(), 2, "--final"), kept, true)
		expect(run(t.Context(), 2, "--final", "--restart"), kept, false)
		for _, file := range []string{"index.html", "standings.csv", "games/2.js"} {
			if exists("r/earlier/2/"+file) != reports {
				t.Errorf("with %v, that %s was kept is not %v", flags, file, reports)
			}
		}
		for dir, seed := range map[string]string{"r/earlier/1": "1", "r/earlier/2": "2", "r": "2"} {
			results, _ := os.ReadFile(dir + "/results.js")
			expect(string(results), `"seed":"`+seed+`"`, reports)
		}
	}
}

func TestAShelfDropsOnlyItsOwnOldestTournaments(t *testing.T) {
	s, journal := shelf(t.TempDir()), filepath.Join(t.TempDir(), "journal")
	if err := os.MkdirAll(s.earlier(1), 0o700); err != nil {
		t.Fatal(err)
	}
	for range maxEarlier + 3 {
		if _, err := s.makeRoom(func(string) error { return nil }); err != nil || os.WriteFile(journal, nil, 0o600) != nil || s.add(journal) != nil {
			t.Fatal("a tournament was not shelved:", err)
		}
	}
	if got := s.numbers(); !slices.Equal(got, []int{13, 12, 11, 10, 9, 8, 7, 6, 5, 4}) || !exists(s.earlier(1)) || exists(s.earlier(3)) {
		t.Errorf("it keeps %v", got)
	}
}

func TestASpecIsAPathOnlyWhereItIsNoCommandThatStarts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these bots need sh")
	}
	t.Chdir(t.TempDir())
	const plays, fails = "while read -r f; do echo up; done\n", "exit 1\n"
	t.Setenv("PATH", filepath.Join(must(os.Getwd()), "bin")+":"+os.Getenv("PATH"))
	for path, code := range map[string]string{
		"first.sh": plays, "O'Brien (2).sh": plays, "ada/mine.sh": plays, "stick.sh": plays, "crlf.sh": "#!/bin/sh\r\n" + plays,
		"bin/twin.sh": "#!/bin/sh\n" + plays, "twin.sh": fails,
		// As a command it runs here, and as a path it would run in its own folder.
		"sub/here.sh": "#!/bin/sh\n[ -e first.sh ] || exit 1\n" + plays,
	} {
		mode := os.FileMode(0o700)
		if path == "first.sh" {
			mode = 0o600
		}
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(code), mode) != nil {
			t.Fatal("can't write", path)
		}
	}
	for _, spec := range []string{"first.sh", "./first.sh", "O'Brien (2).sh", "ada", "./stick.sh", "./crlf.sh", "twin.sh", "sub/here.sh", "sh first.sh"} {
		table, said := playLadder(t.Context(), t, "--bot", "mine="+spec, "--games", "1", "--timeout", "1m")
		if table == nil || table.Rows[1].Crashes > 0 {
			t.Errorf("%s does not play: %s", spec, said)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheFinalistsAreTheBestThatMoveBuiltInOrNot(t *testing.T) {
	command, _ := parsed[tournamentCommand](t, "--bot", "a=easy", "--bot", "b=cat", "--bot", "c=cat", "--bot", "d=normal")
	run := newContest(command, console.Console{})
	must(run.entrants(t.Context()))
	standing := func(name, failure string) tournament.Standing {
		return tournament.Standing{Row: tournament.Row{Name: name}, Failure: failure}
	}
	table := &tournament.Table{Standings: []tournament.Standing{standing("d", ""), standing("b", "crashed"), standing("c", ""), standing("a", "")}}
	got := run.finalists(table, 2)
	if len(got) != 2 || got[0].Name != "d" || got[1].Name != "c" || slices.ContainsFunc(got, func(e bots.Entry) bool { return e.Bot == nil }) {
		t.Errorf("they are %+v", got)
	}
}

func TestTheBotCommandsRefuseInTheUsersLanguage(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("index.html", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	g := &globals{Data: t.TempDir(), Lang: "zh"}
	check := func(line string, err error) {
		if err == nil || !strings.ContainsFunc(err.Error(), func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("%s gives %v", line, err)
		}
	}
	for _, line := range []string{
		"--mode chess", "--games 0", "--seats 9", "--timeout 2h", "--finalists 2", "--final-rounds 99", "--map moon", "--bot easy", "--bot x.py", "--bot x=",
		"--bot x=ftp://y", "--csv no/such.csv", "--report .", "--replays index.html", "--journal index.html", "--bots-from nowhere",
	} {
		command, _ := parsed[tournamentCommand](t, strings.Fields("--bot easy --bot normal "+line)...)
		check(line, command.Run(t.Context(), g))
	}
	for _, line := range []string{"", "here cat", "--players 200 -- cat", "--url y", "127.0.0.1:99999 -- cat"} {
		command, context := parsed[botCommand](t, strings.Fields(line)...)
		check(line, command.Run(t.Context(), g, context))
	}
	for _, line := range []string{"x --as ada", "x --from 1s", "x --gif y --from 2s --to 1s"} {
		command, _ := parsed[replayCommand](t, strings.Fields(line)...)
		check(line, command.Run(t.Context(), g))
	}
}
