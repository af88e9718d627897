package main

import (
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"golang.org/x/text/encoding/unicode"
)

func newTestParser(c *commandLine) *kong.Kong {
	return kong.Must(c, append(parserOptions(), kong.DefaultEnvars("SNAKE"))...)
}

func parse(args ...string) (*commandLine, error) {
	c := &commandLine{}
	_, err := newTestParser(c).Parse(args)
	return c, err
}

// parseFile writes a settings file into dir, and parses a command line that names it.
func parseFile(t *testing.T, dir, text string, args ...string) (*commandLine, error) {
	t.Helper()
	path := filepath.Join(dir, "server.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return parse(append(args, "--config", path)...)
}

func TestSettingsFileOfTheFirstVersionStillOpens(t *testing.T) {
	got, err := parse("--config", "testdata/v1.toml")
	if err != nil {
		t.Fatal(err)
	}
	beside := func(name string) string { return kong.ExpandPath(filepath.Join("testdata", name)) }
	want := &commandLine{
		Config: beside("v1.toml"), Data: beside("données"), Database: "postgres://snake@db/snake",
		Listen: "127.0.0.1:8000", SSH: ":2222", Metrics: "127.0.0.1:9654", Maps: beside("maps"),
		TLSCert: beside("cert.pem"), TLSKey: beside("key.pem"),
		TrustedProxies: []network{network(netip.MustParsePrefix("127.0.0.1/32")), network(netip.MustParsePrefix("10.0.0.0/8"))},
		AllowedOrigins: []origin{"https://example.org"}, PathPrefix: "/games/snake", PublicURL: "https://example.org/games/snake",
		Advertise: "10.0.0.1:8000", ClusterSecret: "a secret of the three nodes",
		MaxPerAddress: 0, MaxRooms: 1500, MaxBots: 20, MaxCells: 30_000, MaxWatchers: 40, MaxSSH: 50, MaxReplaySize: 500_000_000,
		LogLevel: logLevel(slog.LevelWarn), LogFormat: "json",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestPackagedSettingsFileAndItsExamplesOpen(t *testing.T) {
	text, err := os.ReadFile("../../packaging/server.toml")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(string(text), "$1")
	// Some examples exclude each other, so each paragraph is a file of its own.
	for paragraph := range strings.SplitSeq(examples, "\n\n") {
		if c, err := parseFile(t, t.TempDir(), paragraph); err != nil || strings.Contains(paragraph, "\nssh") && c.SSH == "" {
			t.Errorf("%q gives %+v, %v", paragraph, c, err)
		}
	}
}

func TestAPasswordIsTakenAsWrittenAndNeverQuoted(t *testing.T) {
	for line, want := range map[string]password{
		`password = "-a, b #${data}"`: "-a, b #${data}", `password = 2468`: "2468", `password = “芝麻 开门”`: "芝麻 开门", `password = "ada’s “club”"`: "ada’s “club”",
	} {
		if c, err := parseFile(t, t.TempDir(), line); err != nil || c.Password != want {
			t.Errorf("%s gives %q, %v", line, c.Password, err)
		}
	}
	for _, line := range []string{`password = hunter2`, `password = "hunter2`, `password = ["hunter2"]`, `pasword = "hunter2"`, `password = " "`, "password = 'hunter2\xd6\xa5\xc2'"} {
		if _, err := parseFile(t, t.TempDir(), line); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gives %v", line, err)
		}
	}
	if _, err := parse("--password", ""); err == nil {
		t.Error("an empty --password opens the server to all")
	}
}

func TestFlagBeatsVariableBeatsFile(t *testing.T) {
	t.Setenv("SNAKE_MAX_ROOMS", "2")
	t.Setenv("SNAKE_MAX_BOTS", "2")
	c, err := parseFile(t, t.TempDir(), "max-rooms = 3\nmax-bots = 3\nmax-cells = 3\n", "--max-rooms", "1")
	if got := []limit{c.MaxRooms, c.MaxBots, c.MaxCells, limit(c.MaxPerAddress)}; err != nil || !slices.Equal(got, []limit{1, 2, 3, 64}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSettingsFileCanBeNamedByVariable(t *testing.T) {
	t.Setenv("SNAKE_CONFIG", "testdata/v1.toml")
	if c, err := parse(); err != nil || c.MaxRooms != 1500 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestSettingsFileAsPeopleSaveIt(t *testing.T) {
	const clean = "# für uns\ndata = \"蛇\"\nmax-rooms = 5\nssh = \":2222\"\ntrusted-proxies = [\"::1\", \"10.0.0.0/8\"]\n"
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	dir := t.TempDir()
	want, err := parseFile(t, dir, clean)
	if err != nil || want.MaxRooms != 5 {
		t.Fatal(want, err)
	}
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16 LE":        utf16(unicode.LittleEndian),
		"UTF-16 BE":        utf16(unicode.BigEndian),
		"Latin-1 comment":  strings.Replace(clean, "ü", "\xfc", 1),
		"pasted":           strings.NewReplacer(" = ", "\u00a0=\u3000", `"蛇"`, "“蛇”").Replace(clean),
		"end-of-file mark": clean + "\x1a",
		"closing quotes":   strings.Replace(clean, `"蛇"`, "”蛇”", 1),
		"no final newline": strings.TrimSpace(clean),
		"underscores":      strings.Replace(clean, "max-rooms", "max_rooms", 1),
		"capitals":         strings.Replace(clean, "max-rooms", "MaxRooms", 1),
		"quoted number":    strings.Replace(clean, "5", `"5"`, 1),
		"bare port":        strings.Replace(clean, `":2222"`, "2222", 1),
		"list as text":     strings.Replace(clean, `["::1", "10.0.0.0/8"]`, `"::1, 10.0.0.0/8"`, 1),
		"empty settings":   clean + "maps = \"\"\nallowed-origins = []\n",
	} {
		if got, err := parseFile(t, dir, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestMistakesInTheSettingsFileAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\nlisen = ':1'":                    `line 2: there is no setting "lisen"; did you mean "listen"?`,
		"max_per_adress = 1":                `did you mean "max-per-address"?`, //nolint:misspell // the mistake under test
		"colour = 'red'":                    `there is no setting "colour"; snake-server --help`,
		"config = 'other.toml'":             `there is no setting "config"`,
		"[server]\nlisten = ':1'":           `line 1: there is no section "server"`,
		"max-rooms = -1":                    `line 1: max-rooms: "-1" is not a whole number`,
		"ssh = true":                        `ssh must be a whole number or text in quotes, as in ssh = "ADDR"`,
		"listen = [':1', ':2']":             `listen must be`,
		"max-rooms = 1\nmax_rooms = 2":      `line 2: max-rooms is set twice`,
		"trusted-proxies = ['localhost']":   `"localhost" is not an IP address`,
		`data = "C:\Users\ada"`:             `single quotes`,
		"\n\ncluster-secret = hunter2":      `line 3, column 18`,
		"database = 'mysql://a:hunter2@db'": `must begin with postgres://`,
		strings.Repeat("#", 65<<10):         `over 64 KiB`,
	} {
		_, err := parseFile(t, t.TempDir(), text)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzSettingsFile(f *testing.F) {
	fixture, err := os.ReadFile("testdata/v1.toml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(fixture)
	f.Add([]byte("\xff\xfes\x00s\x00h\x00=\x001\x00"))
	f.Add([]byte("[a.b]\nc = [1, {d = 2}]"))
	flags := newTestParser(&commandLine{}).Model.Flags
	f.Fuzz(func(t *testing.T, text []byte) {
		values, err := parseConfig("server.toml", text, flags)
		if err != nil && !strings.HasPrefix(err.Error(), "server.toml") {
			t.Errorf("the error does not name the file: %v", err)
		}
		for flag, value := range values {
			if err := flag.Parse(kong.Scan().PushTyped(value, kong.FlagValueToken), reflect.New(flag.Target.Type()).Elem()); err != nil {
				t.Errorf("accepted a value that its flag refuses: %v", err)
			}
		}
	})
}
