package inisave

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

const fixture = "testdata/save"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func content(dir, name string) string { return string(must(os.ReadFile(filepath.Join(dir, name)))) }

// edited copies the fixture, passing each file through edit.
func edited(t *testing.T, edit func(string) string) string {
	dir := t.TempDir()
	for _, name := range []string{snakeFile, foodFile, trapFile} {
		if err := writeFile(filepath.Join(dir, name), edit(content(fixture, name))); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func TestReadsTheFixture(t *testing.T) {
	game := must(Read(fixture))
	snake := game.Snakes[0]
	body := []protocol.Cell{{X: 31, Y: 6}, {X: 31, Y: 7}, {X: 31, Y: 8}, {X: 30, Y: 8}, {X: 29, Y: 8}, {X: 28, Y: 8}}
	if !slices.Equal(snake.Body, body) || snake.Dir != protocol.Up || snake.Score != 4 {
		t.Errorf("snake = %+v", snake)
	}
	if game.Food[0] != (protocol.Food{X: 58, Y: 18, Size: 1}) || !slices.Equal(game.Traps, []protocol.Cell{{}, {X: 44, Y: 11}}) {
		t.Errorf("food %v, traps %v", game.Food, game.Traps)
	}
}

func TestReadsSavesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) func(string) string {
		return func(s string) string { return must(unicode.UTF16(order, bom).NewEncoder().String(s)) }
	}
	for name, edit := range map[string]func(string) string{
		"LF":              replacing("\r\n", "\n"),
		"CR":              replacing("\r\n", "\r"),
		"no last newline": strings.TrimSpace,
		"BOM":             func(s string) string { return "\ufeff" + s },
		"UTF-16":          utf16(unicode.LittleEndian, unicode.UseBOM),
		"bare UTF-16":     utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"GBK comment":     func(s string) string { return "; \xb4\xe6\xb5\xb5\r\n" + s },
		"comments":        replacing("\r\n", " ; note\r\n# more\r\n\r\n"),
		"spaces":          replacing("=", " =\t", ",", " ,\u00a0", "[", " [ "),
		"quotes":          replacing("=32,7", `="32,7"`, "Score=4", "Score='4'"),
		"colons":          replacing("=", ": "),
		"upper case":      strings.ToUpper,
		"full width":      replacing(",", "，", "=", "＝", "3", "３", "-", "−"),
		"reordered":       replacing("Part0=32,7", "Part1=32,8", "Part1=32,8", "Part0=32,7"),
		"repeated line":   replacing("Score=4", "Score=4\r\nScore=4"),
		"extra keys":      replacing("[Body]", "Name=ada\r\n[Body]\r\nPartner=lin"),
	} {
		if game, err := Read(edited(t, edit)); err != nil || !game.Equal(must(Read(fixture))) {
			t.Errorf("%s: %+v, %v", name, game, err)
		}
	}
}

func TestFindsFilesInAnyCaseAndInTheDataFolder(t *testing.T) {
	dir := t.TempDir()
	data := filepath.Join(dir, "Data")
	err := errors.Join(os.CopyFS(data, os.DirFS(fixture)), os.Rename(filepath.Join(data, snakeFile), filepath.Join(data, "SNAKE.INI")))
	if _, readErr := Read(dir); err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
}

func TestNamesTheFileTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"Part3=31,9", "Part3=30,8", "snake.ini, line 10: the body has a gap: Part3 is not next to Part2"},
		{"Part3=31,9", "Part3=32,8", "snake.ini, line 10: Part3 is on the same cell as Part1"},
		{"Part3=31,9", "Part9=31,9", "snake.ini, line 6: [Body] has no Part3"},
		{"Part5=29,9", "Part5=29", `snake.ini, line 12: Part5 is "29", but must be a cell`},
		{"Size=6", "Size=7", "snake.ini, line 2: Size is 7, but [Body] lists 6"},
		{"Size=6", "Size=5", "snake.ini, line 2: Size is 5, but [Body] lists 6"},
		{"Size=6", "Size=99999999999", `snake.ini, line 2: Size is "99999999999", but must be a whole number from 1 to 1122`},
		{"Score=4", "Score=-4", `snake.ini, line 3: Score is "-4"`},
		{"Score=4", "Scroe=4", "snake.ini, line 1: [Snake] has no Score"},
		{"Score=4", "Score=4\nscore=5", "snake.ini, line 4: score has another value on line 3"},
		{"Score=4", "\x1b[2Joops", `snake.ini, line 3: "oops" is neither`},
		{"Y=-1", "Y=0", "snake.ini, line 4: X and Y are the heading"},
		{"Y=-1", "Y=1", "snake.ini, line 4: the heading X, Y points back into the body"},
		{"[Body]", "[Bdoy]", "snake.ini, line 12: the file ends without a [Body] section"},
		{"X=59", "X=60", "food.ini, line 2: X is 60, which is off the board (1 to 59)"},
		{"[Food]", "", `food.ini, line 2: "X=59" comes before any [Section]`},
		{"Trap0=1,1", "Trap0=1,0", "trap.ini, line 3: Trap0 y is 0, which is off the board (1 to 19)"},
		{"Count=2", "Count=0", "trap.ini, line 2: Count is 0, but [Traps] lists 2"},
	} {
		game, err := Read(edited(t, replacing(c.old, c.new)))
		if game != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.new, err, c.want)
			continue
		}
		if chinese := text.Language("zh").Explain(err); !strings.Contains(chinese, " 行：") || strings.Contains(chinese, "{{") {
			t.Errorf("%q in Chinese: %s", c.new, chinese)
		}
	}
}

func TestNamesAMissingFile(t *testing.T) {
	dir := edited(t, replacing())
	if err := os.Remove(filepath.Join(dir, trapFile)); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(dir); err == nil || !strings.Contains(err.Error(), "trap.ini is missing") {
		t.Errorf("got %v", err)
	}
}

func TestWritesWhatItRead(t *testing.T) {
	for name, edit := range map[string]func(string) string{
		"the fixture":        replacing(),
		"no traps":           replacing("Count=2\r\nTrap0=1,1\r\nTrap1=45,12", "Count=0"),
		"a doubled tail":     replacing("Part5=29,9", "Part5=30,9"),
		"all under the body": replacing("Trap0=1,1", "Trap0=32,8", "X=59\r\nY=19", "X=32\r\nY=9"),
	} {
		from, to := edited(t, edit), filepath.Join(t.TempDir(), "new")
		must(Write(to, must(Read(from))))
		for _, file := range []string{snakeFile, foodFile, trapFile} {
			if content(to, file) != content(from, file) {
				t.Errorf("%s: %s is %q", name, file, content(to, file))
			}
		}
	}
}

func TestWritingKeepsTheSaveThatWasThere(t *testing.T) {
	dir := edited(t, replacing("Score=4", "Score=9"))
	previous := must(Write(dir, must(Read(fixture))))
	if now, before := must(Read(dir)).Snakes[0].Score, must(Read(previous)).Snakes[0].Score; now != 4 || before != 9 {
		t.Errorf("scores are %d and, set aside, %d", now, before)
	}
	if again := must(Write(dir, must(Read(fixture)))); again != "" || len(must(os.ReadDir(dir))) != 4 {
		t.Errorf("writing the same save left %v", must(os.ReadDir(dir)))
	}
}

func TestAFailedMoveUndoesTheOthers(t *testing.T) {
	dir := edited(t, replacing())
	err := moveAll([]move{
		{filepath.Join(dir, snakeFile), filepath.Join(dir, "moved")},
		{filepath.Join(dir, foodFile), filepath.Join(dir, "no", "such", "folder")},
	})
	if _, readErr := Read(dir); err == nil || readErr != nil {
		t.Errorf("moving: %v; reading: %v", err, readErr)
	}
}

func TestRefusesAGameThatTheFormatCannotHold(t *testing.T) {
	game, dir := must(Read(fixture)), t.TempDir()
	game.Wrap = true
	if _, err := Write(dir, game); err == nil || len(must(os.ReadDir(dir))) > 0 {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(content(fixture, snakeFile), content(fixture, foodFile), content(fixture, trapFile))
	parse := func(snake, food, traps string) (*protocol.Frame, error) {
		return decode(parseINI(snakeFile, []byte(snake)), parseINI(foodFile, []byte(food)), parseINI(trapFile, []byte(traps)))
	}
	f.Fuzz(func(t *testing.T, snake, food, traps string) {
		game, err := parse(snake, food, traps)
		if err != nil {
			if !strings.Contains(err.Error(), ".ini, line ") || strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Fatalf("complaint %q", err)
			}
			return
		}
		files := must(encode(game))
		if again, err := parse(files[snakeFile], files[foodFile], files[trapFile]); err != nil || game.Validate() != nil || !again.Equal(game) {
			t.Fatalf("%+v came back as %+v, %v", game, again, err)
		}
	})
}

func TestASpeedGoesThroughTheFiles(t *testing.T) {
	game := must(Read(edited(t, replacing("[Body]", "speed = Rising\r\n[Body]"))))
	dir := t.TempDir()
	must(Write(dir, game))
	if speed := must(Read(dir)).Speed; speed != "rising" {
		t.Errorf("the speed came back as %q", speed)
	}
	_, err := Read(edited(t, replacing("[Body]", "Speed=fast\r\n[Body]")))
	if err == nil || !strings.Contains(err.Error(), `snake.ini`) || !strings.Contains(err.Error(), `Speed is "fast"`) {
		t.Errorf("got %v", err)
	}
}
