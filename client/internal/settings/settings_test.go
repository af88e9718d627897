package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const fixture = "testdata/settings-1.toml"

func chosen() Settings {
	s := Defaults()
	s.Name, s.Language, s.Theme, s.ASCII, s.HideInvitation = "小明", "zh", "light", true, true
	s.Bind(Pause, []string{"p", "tab"})
	return s
}

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "settings.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFileOfVersion1OpensHoweverItWasSaved(t *testing.T) {
	file, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	clean := string(file)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for way, text := range map[string]string{
		"untouched": clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark": "\ufeff" + clean, "UTF-16": utf16, "end-of-file mark": clean + "\x1a",
		"pasted":        strings.NewReplacer(" = ", "\u00a0=\u3000", `"light"`, "“light”").Replace(clean),
		"GBK comment":   strings.Replace(clean, "Empty", "\xbf\xd5", 1),
		"capitals":      strings.Replace(clean, "hide_invitation", "HideInvitation", 1),
		"quoted number": strings.Replace(clean, "version = 1", `version = "1"`, 1),
		"by hand":       strings.NewReplacer("hide_invitation = true", `Hide-Invitation="yes"`, `"zh"`, `'zh-CN'`, `"light"`, `"Light"`).Replace(clean),
	} {
		if got, problems := Load(write(t, text)); problems != nil || !reflect.DeepEqual(got, chosen()) {
			t.Errorf("%s: %+v, %v", way, got, problems)
		}
	}
}

func TestAMistakeIsNamedAndItsFileIsLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"name = \"ada\"\nthem = \"dark\"":       `line 2: there is no setting "them"`,
		"\n\ntheme = \"pink\"":                  `line 3: theme takes a value such as "auto"`,
		"name = ada":                            "line 1 is not valid TOML",
		"[keys]\npause = \"enter\"":             `line 2: "enter" is not a key`,
		"[keys]\nquit = \"p\"\npause = [\"P\"]": `the key "p" is given to both pause and quit`,
		"version = 2":                           "newer",
		"name = \"\xe9\"":                       "UTF-8",
		strings.Repeat("#", maxFileBytes+1):     "64 KiB",
	} {
		path := write(t, text)
		if err := Update(path, func(s *Settings) { s.ASCII = true }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v", text, err)
		}
		if after, _ := os.ReadFile(path); string(after) != text {
			t.Errorf("%.40q was overwritten", text)
		}
	}
}

func TestAChangeKeepsCommentsAndLayout(t *testing.T) {
	path := write(t, "# mine\nTheme='dark'  # at night\n")
	if err := Update(path, func(s *Settings) { s.Theme = "mono"; s.Bind(Why, []string{"y"}) }); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); string(got) != "# mine\nTheme=\"mono\"  # at night\n\n[keys]\nwhy = [\"y\"]\n" {
		t.Errorf("the file is now %q", got)
	}
}

func TestAChangeKeepsACopyOfCommentsThatItCannotRead(t *testing.T) {
	const saved = "# \xbf\xd5\nname = 42\n"
	path := write(t, saved)
	if err := Update(path, func(s *Settings) { s.ASCII = true }); err != nil {
		t.Fatal(err)
	}
	got, problems := Load(path)
	if kept, _ := os.ReadFile(path + ".old"); string(kept) != saved || got.Name != "42" || !got.ASCII || problems != nil {
		t.Errorf("the copy is %q, and the settings are %+v, %v", kept, got, problems)
	}
}

func TestAnAccentSavedApartFromItsLetterIsOneCharacter(t *testing.T) {
	if got, _ := Load(write(t, "name = \"Zoe\u0308\"")); got.Name != "Zo\u00eb" {
		t.Errorf("the name is %+q", got.Name)
	}
}

// An older client refuses a setting that it does not know.
func TestALayoutIsKeptAsKeysAlone(t *testing.T) {
	path := write(t, "# mine\n")
	for _, layout := range append(Layouts(), QWERTY) {
		if err := Update(path, func(s *Settings) { s.Keys = layout.Keys() }); err != nil {
			t.Fatal(err)
		}
		file, _ := os.ReadFile(path)
		top, _, _ := strings.Cut(string(file), "[keys]")
		if got, problems := Load(path); got.Layout() != layout || problems != nil || strings.TrimSpace(top) != "# mine" {
			t.Errorf("%s is kept as %q, with %v", layout, file, problems)
		}
	}
}

// FuzzParse checks that whatever is read can be written and read back.
func FuzzParse(f *testing.F) {
	f.Add([]byte(render(chosen())))
	f.Add([]byte("keys = {up = 'i', why = []}\r\nascii = 1"))
	f.Fuzz(func(t *testing.T, file []byte) {
		read, _ := parse(file)
		if again, problems := parse([]byte(render(read))); problems != nil || render(again) != render(read) {
			t.Errorf("%+v comes back as %+v, %v", read, again, problems)
		}
	})
}
