package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const markupName = `<img src=x onerror=alert(1)> & "co"`

// careful is a Python bot that avoids what it can see, after it has done something else.
func careful(first string) string {
	return `import json, sys
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
for line in sys.stdin:
    frame = json.loads(line)
    x, y = next(s for s in frame["snakes"] if s["id"] == frame["you"])["body"][0]
    taken = [cell for s in frame["snakes"] for cell in s["body"]]
    safe = [d for d, (a, b) in STEPS.items() if [x+a, y+b] not in taken and 0 <= x+a < frame["width"] and 0 <= y+b < frame["height"]]
    ` + first + `
    print((safe + ["up"])[0])
`
}

// These go round in a square, which is safe for a while.
const (
	shellCircler = "while :; do for d in up right down left; do read -r f || exit 0; echo $d; done; done\n"
	nodeCircler  = `let n = 0; require("readline").createInterface({input: process.stdin}).on("line", () => console.log(["up", "right", "down", "left"][n++ % 4]));` + "\n"
	goCircler    = `package main
import "os"
func main() {
	for n, b := 0, []byte{0}; ; {
		if read, _ := os.Stdin.Read(b); read == 0 { return }
		if b[0] == '\n' { os.Stdout.WriteString([]string{"up\n", "right\n", "down\n", "left\n"}[n%4]); n++ }
	}
}
`
)

func fromWindows(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }

// classFolder writes files, none of which may be executed.
func classFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// teacherEnv shares the compiler's cache, without which a bot in Go takes long to build.
func teacherEnv(t *testing.T, extra ...string) []string {
	t.Helper()
	need(t, "python3")
	need(t, "node")
	cache, err := exec.Command(need(t, "go"), "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	return append(append(clientEnv(t), "GOCACHE="+strings.TrimSpace(string(cache))), extra...)
}

// classOfTwenty has fourteen bots that play, and six that never make a move.
func classOfTwenty(t *testing.T) string {
	t.Helper()
	exits, err := os.ReadFile(need(t, "false"))
	if err != nil {
		t.Fatal(err)
	}
	return classFolder(t, map[string]string{
		"ada.py":              careful(`print("<b>safe</b>", safe, "at", frame["tick"], file=sys.stderr); safe = safe if frame["tick"] < 2 else ["left"]`),
		markupName + ".sh":    shellCircler,
		"李雷.PY":               fromWindows(careful("pass")),
		"json.py":             careful("pass"),
		"bo.js":               fromWindows("#!/usr/bin/env node\n" + nodeCircler),
		"bo.sh":               fromWindows(shellCircler),
		"=cy":                 "#!/nowhere/sh\n" + shellCircler,
		"di_test.go":          goCircler,
		"Eve Lee/Main.py":     "import helper\n",
		"Eve Lee/helper.py":   careful(`print("thinking")`),
		"fay/main.sh":         "cd \"$(dirname \"$0\")\"\r\n. ./moves\r\n",
		"fay/moves":           shellCircler,
		"fay/main.txt":        "My bot",
		"-gus.sh":             "echo hello\n" + shellCircler,
		"normal.sh":           shellCircler,
		"crash.py":            careful(`1 / (1 - frame["tick"])`),
		"nonsense.sh":         "read -r f; echo up; while read -r f; do echo north; done",
		"hang.sh":             "sleep 600",
		"syntax.py":           "def move(:\n",
		"flood.sh":            "yes '<script>alert(1)</script>'",
		"typo/main.go":        "package main\nfunc main() { nope() }\n",
		"compiled":            string(exits),
		"empty.js":            "",
		"README.md":           "#!/bin/sh is how scripts begin",
		"late.zip":            "PK",
		".DS_Store":           "",
		"__MACOSX/._ada.py":   "",
		"__pycache__/main.py": "",
		"photos/cat.png":      "",
	})
}

// openFirstGame waits for each page, since the one before may have a control with the same words.
func openFirstGame(b *browser, bot string) {
	b.t.Helper()
	b.AwaitText("Who beats whom")
	b.Click(bot)
	b.Await(`location.hash.startsWith("#bot/") && document.querySelector("h1").innerText.includes(%q)`, bot)
	b.Click("Game ")
}

func TestAClassOfTwentyIsEnteredByOneCommandAndALossIsThreeClicksAwayInTheBrowser(t *testing.T) {
	t.Parallel()
	report := filepath.Join(t.TempDir(), "our #1 report")
	// Five games seat each of them once.
	got := runCommand(t, teacherEnv(t), "snake-client", "tournament", "--bots-from", classOfTwenty(t), "--report", report,
		"--games", "5", "--jobs", "5", "--max-ticks", "9", "--timeout", "1s", "--startup", "8s")
	table := mustSucceed(t, got)
	mustContain(t, got.Stderr, "Entered 20 bots", `".DS_Store", "__MACOSX", "__pycache__"`, `"README.md"`, `unpacked first): "late.zip"`, `"photos"`,
		"syntax never made a move", "(SyntaxError: invalid syntax)", "does not compile (./main.go:2:15: undefined: nope)",
		"hang did not answer", "flood flooded", "crash crashed: exit status 1", `nonsense answered "north"`)
	if strings.Count(got.Stderr, "unconfined") != 1 || strings.Count(got.Stderr, "never made a move") != 6 {
		t.Errorf("the notices are:\n%s", got.Stderr)
	}
	mustMatch(t, table, `(\n(compiled|empty|flood|hang|syntax|typo) .*){6}\n$`)
	for _, name := range []string{"ada", markupName, "李雷", "json", "bo.js", "bo.sh", "=cy", "di_test", "Eve Lee", "fay", "-gus", "normal"} {
		mustMatch(t, table, `\n\Q`+name+`\E +1 .* 0 +0 +\d+ +\d+ +[\d.]+ +\d+\n`)
	}

	results, _ := os.ReadFile(filepath.Join(report, "results.js"))
	rewrite(t, filepath.Join(report, "results.js"), strings.Replace(string(results), `"planned":5`, `"planned":9`, 1))

	b := startBrowser(t)
	page := "file://" + strings.NewReplacer(" ", "%20", "#", "%23").Replace(report) + "/index.html"
	b.Open(page, markupName, "Who beats whom", "SyntaxError")
	b.Click("crash")
	b.AwaitText("How it loses", "stopped after 5 of 9 games")
	b.Click("crash's program crashed")
	b.AwaitText("Tick 1 /")
	mustContain(t, b.Eval(`document.querySelector(".moves [aria-current]").innerText`), "Crash", "ms", `File "crash.py"`, "ZeroDivisionError")
	b.Press("ArrowLeft", "ArrowLeft")
	b.AwaitText("Tick 0 /")
	b.Await(`new Set(new Uint32Array(document.querySelector("canvas").getContext("2d").getImageData(0, 0, 600, 600).data.buffer)).size > 20`)

	for name, wants := range map[string][]string{
		"ada": {"<b>safe</b>", "at 0"}, "hang": {"Timeout", "did not answer"}, "flood": {"Bad answer", "<script>alert(1)</script>"}, "Eve Lee": {"thinking"},
	} {
		b.Click("Ladder")
		openFirstGame(b, name)
		b.AwaitText(append(wants, "Download the replay")...)
	}
	for _, nowhere := range []string{"game/999/1", "game/1/9", "bot/99", "bot/0/99", "bot/", "ladder"} {
		b.Eval(`location.hash = "` + nowhere + `"`)
		b.AwaitText("no such bot or game")
		b.Click("Ladder")
		b.AwaitText("Who beats whom")
	}
	openFirstGame(b, "ada")
	b.AwaitText("Download the replay")
	// Each arrow is drawn from the middle of three by three cells, and is looked for on all four sides.
	sides := b.Eval(`import("assets/board/guides.js").then(({ drawIntent }) => ["up", "right", "down", "left"].map((dir) => {
		const pen = new OffscreenCanvas(60, 60).getContext("2d");
		pen.scale(20, 20);
		drawIntent(pen, [1, 1], dir);
		return [[30, 18], [42, 30], [30, 42], [18, 30]].map(([x, y]) => pen.getImageData(x, y, 1, 1).data[3] ? "x" : ".").join("");
	}).join(" "))`)
	mustContain(t, sides, "x... .x.. ..x. ...x")
	b.Eval(`Object.assign(document.getElementById("language"), {value: "zh"}).dispatchEvent(new Event("change"))`)
	b.AwaitText("排行榜", "毫秒")
	b.ExpectNoComplaints()
}

func TestAMistypedBotStopsNothing(t *testing.T) {
	t.Parallel()
	got, table := standings(t, "--games", "2", "--bot", "typo=pyhton3 bot.py", "--bot", "easy", "--bot", "normal")
	mustContain(t, got.Stderr, `typo never made a move, and is placed last: it can't start "pyhton3": executable file not found`)
	if mustMatch(t, got.Stdout, `\ntypo .*\n$`); table["typo"]["crashes"] != 2 {
		t.Errorf("the table is %v", table)
	}
}

func TestAKilledContestGoesOnToTheSameTable(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	// While the gate is shut, the fourth game of this bot waits at it.
	marks := t.TempDir()
	gated := fmt.Sprintf("cd %q; echo >>starts; while [ -e gate ] && [ $(wc -l <starts) -gt 3 ]; do echo >waiting; sleep 0.05; done\n", marks) + shellCircler
	class := classFolder(t, map[string]string{"ada.sh": gated, "bo.sh": shellCircler, "broken.sh": "exit 1"})
	env, games := clientEnv(t), filepath.Join(t.TempDir(), "games.csv")
	args := []string{"tournament", "--bots-from", class, "--bot", "easy", "--games", "8", "--max-ticks", "20", "--startup", "1m", "--timeout", "1m", "--games-csv", games}
	run := func(more ...string) (outcome, string) {
		got := runCommand(t, env, "snake-client", append(args, more...)...)
		file, _ := os.ReadFile(games)
		return got, string(file)
	}
	if err := os.WriteFile(filepath.Join(marks, "gate"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	first := startProcess(t, env, binary(t, "snake-client"), append(args, "--jobs", "1")...)
	eventually(t, "the fourth game", func() bool { _, err := os.Stat(filepath.Join(marks, "waiting")); return err == nil })
	first.Kill()
	if err := os.Remove(filepath.Join(marks, "gate")); err != nil {
		t.Fatal(err)
	}

	refused, _ := run("--seed", "2")
	mustContain(t, refused.Stderr, `it had --seed "1", and this one has "2"`, "--restart")
	resumed, resumedGames := run("--jobs", "3")
	mustContain(t, resumed.Stderr, "after 3 of 8 games")
	unbroken, unbrokenGames := run()
	if refused.Code == 0 || mustSucceed(t, resumed) != mustSucceed(t, unbroken) || resumedGames != unbrokenGames || strings.Count(resumedGames, "\n") != 33 ||
		strings.Contains(unbroken.Stderr, "Going on") {
		t.Errorf("going on gave\n%s%s\nand one run\n%s%s%s", resumed.Stdout, resumedGames, unbroken.Stderr, unbroken.Stdout, unbrokenGames)
	}
}
