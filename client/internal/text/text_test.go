package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

var update = flag.Bool("update", false, "sort and indent the files in languages")

// withoutPlural leaves alone an id that only ends as a plural form does, such as folder.too_many.
func withoutPlural(id string) string {
	for _, suffix := range pluralSuffixes {
		if stem, found := strings.CutSuffix(id, suffix); found && English.catalogue().entries[stem+"_other"] != nil {
			return stem
		}
	}
	return id
}

// placeholders gives each entry's names in order. Plural forms are one entry, which takes a count.
func placeholders(l Language) map[string][]string {
	all := map[string][]string{}
	for id, wording := range l.catalogue().entries {
		stem := withoutPlural(id)
		names := all[stem]
		if stem != id {
			names = append(names, "count")
		}
		for i := 1; i < len(wording); i += 2 {
			names = append(names, wording[i])
		}
		slices.Sort(names)
		all[stem] = slices.Compact(names)
	}
	return all
}

func TestEveryLanguageHasTheEntriesAndPlaceholdersOfEnglish(t *testing.T) {
	english := placeholders(English)
	for _, l := range Languages() {
		own := placeholders(l)
		for _, id := range slices.Sorted(maps.Keys(english)) {
			if names, found := own[id]; !found {
				t.Errorf("%s.json lacks %s", l, id)
			} else if !slices.Equal(names, english[id]) {
				t.Errorf("%s takes %q in %s.json, and %q in English", id, names, l, english[id])
			}
			delete(own, id)
		}
		for id := range own {
			t.Errorf("%s.json has %s, which English lacks", l, id)
		}
	}
}

func TestPluralEntriesHaveEveryFormOfTheirLanguage(t *testing.T) {
	for _, l := range Languages() {
		c, forms := l.catalogue(), map[string]bool{"_other": true}
		for count := range 200 {
			forms[c.pluralSuffix(count)] = true
		}
		for id := range c.entries {
			for form := range forms {
				if stem := withoutPlural(id); stem != id && c.entries[stem+form] == nil {
					t.Errorf("%s.json lacks %s", l, stem+form)
				}
			}
		}
	}
}

// Sorted entries, one to a line, let several people add theirs without conflicts.
func TestTheFilesAreSortedAndNamedByTheirTag(t *testing.T) {
	for _, l := range Languages() {
		if tag := l.catalogue().tag.String(); strings.ToLower(tag) != string(l) {
			t.Errorf("%s.json is not named by a language tag in lower case", l)
		}
		var sections map[string]map[string]string
		var sorted bytes.Buffer
		encoder := json.NewEncoder(&sorted)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := errors.Join(json.Unmarshal(l.File(), &sections), encoder.Encode(sections)); err != nil {
			t.Fatal(err)
		}
		if *update {
			if err := os.WriteFile("languages/"+string(l)+".json", sorted.Bytes(), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if sorted.String() != strings.ReplaceAll(string(l.File()), "\r\n", "\n") {
			t.Errorf("%s.json is out of order, or has a key twice (-update sorts it)", l)
		}
	}
}

func TestAPartOfALanguageHasItsOwnPluralsAndEnglishForTheRest(t *testing.T) {
	const partial Language = "ru-x-test"
	c, err := parse(partial, []byte(`{"result": {"points_one": "{{count}} очко", "points_few": "{{count}} очка", "points_other": "{{count}} очков"}}`))
	if err != nil {
		t.Fatal(err)
	}
	catalogues[partial] = func() *catalogue { return c }
	defer delete(catalogues, partial)
	for _, said := range [][2]string{
		{partial.Say("result.points", "count", 21), "21 очко"},
		{partial.Say("result.points", "count", 3), "3 очка"},
		{partial.Say("result.points", "count", 11), "11 очков"},
		{partial.Say("result.rounds_won", "count", 21), "21 rounds won"},
		{partial.Say("result.rounds_won", "count", 1), "1 round won"},
		{partial.Mode("race"), "Race"},
		{partial.Mode("hopscotch"), "hopscotch"},
		{partial.Explain(protocol.Errorf(protocol.CodeRoomFull, "Room otter is full.")), "Room otter is full."},
	} {
		if said[0] != said[1] {
			t.Errorf("got %q, want %q", said[0], said[1])
		}
	}
}

func TestAValueIsNeverReadAsAPlaceholder(t *testing.T) {
	if said := English.Say("crash.snake", "name", "{{other}}", "other", "%s"); said != "{{other}} ran into %s" {
		t.Errorf("got %q", said)
	}
}

func TestErrorsAreExplainedByTheirCodeOrElseInTheirOwnWords(t *testing.T) {
	for err, want := range map[error]string{
		fmt.Errorf("joining: %w", protocol.Errorf(protocol.CodeNotHost, "English.")):                       "只有房主可以这样做。",
		fmt.Errorf("%w", NewPhrase("settings_file.not_kept", "reason", NewPhrase("error.replay_foreign"))): "未能写入设置文件：这不是贪吃蛇的回放文件。",
		protocol.Errorf("from_a_later_version", "Its own words."):                                          "Its own words.",
		errors.New("its own words"): "its own words",
	} {
		if said := Language("zh").Explain(err); said != want {
			t.Errorf("%v is explained as %q", err, said)
		}
	}
}

func TestTheFirstWishChoosesTheLanguage(t *testing.T) {
	for wishes, want := range map[string]Language{
		",auto,zh_CN.UTF-8": "zh", "en,zh,zh_CN.UTF-8": English, ",zh,en_GB": "zh", ",xx_XX,zh": English, ",,": English,
	} {
		if got := Choose(strings.Split(wishes, ",")...); got != want {
			t.Errorf("%q chooses %s, want %s", wishes, got, want)
		}
	}
}

func TestALocaleGetsTheClosestLanguage(t *testing.T) {
	offered := map[Language]bool{"de": true, "pt-br": true, "zh": true, "zh-tw": true}
	for locale, want := range map[string]Language{
		"de_AT@euro": "de", "zh_TW.Big5": "zh-tw", "zh-Hans-CN": "zh", "pt_PT": "pt-br", "den": "", "C.UTF-8": "", "": "",
	} {
		if got, _ := match(locale, offered); got != want {
			t.Errorf("%q gets %q, want %q", locale, got, want)
		}
	}
}

func BenchmarkSay(b *testing.B) {
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			English.Say("hint.back")
		}
	})
	b.Run("placeholders", func(b *testing.B) {
		for b.Loop() {
			English.Say("game.rank", "place", 3, "total", 8)
		}
	})
	b.Run("Sprintf", func(b *testing.B) {
		for b.Loop() {
			_ = fmt.Sprintf("Rank %d of %d", 3, 8)
		}
	})
	b.Run("loading", func(b *testing.B) {
		for b.Loop() {
			_, _ = parse(English, English.File())
		}
	})
}
