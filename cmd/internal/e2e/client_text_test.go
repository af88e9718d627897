package e2e

import (
	"testing"

	"snake.example/snake/client/tui"
	"snake.example/snake/engine"
)

// No client may import the engine, so its names meet the catalogue here.
func TestTheCatalogueNamesEveryModeAndMap(t *testing.T) {
	t.Parallel()
	var english map[string]map[string]string
	s := startServer(t)
	s.GetJSON("/assets/any/languages/en.json", &english)
	s.GetJSON("/assets/any/languages/en.later.json", &english)
	for _, mode := range engine.ModeNames() {
		if english["mode"][mode] == "" || english["rules"][mode] == "" {
			t.Errorf("en.json lacks mode.%s or rules.%[1]s", mode)
		}
	}
	for _, board := range engine.Maps() {
		if english["map"][board.Name] == "" {
			t.Errorf("en.json lacks map.%s", board.Name)
		}
	}
}

func TestTheBrowserOffersEveryLanguageInTheTerminalsWords(t *testing.T) {
	t.Parallel()
	s, page := startServer(t), startBrowser(t)
	var names map[tui.Language]string
	s.GetJSON("/assets/any/languages.json", &names)
	page.Open(s.URL, "Quick race")
	for _, language := range tui.Languages() {
		if language == "en" {
			continue
		}
		page.Click(names[language])
		page.AwaitText(names["en"])
		var titles []string
		for _, mode := range engine.Modes() {
			titles = append(titles, language.Mode(mode.Name))
		}
		page.Open(s.URL+"/#solo", titles...)
		page.Open(s.URL+"/#", names["en"])
		page.Click(names["en"])
		page.AwaitText("Quick race")
	}

	page.Eval(`localStorage.clear()`)
	page.Call("Emulation.setUserAgentOverride", fields{"userAgent": "test", "acceptLanguage": "xx,zh-TW,en"}, nil)
	page.Open(s.URL+"/?again#solo", tui.Language("zh").Mode("tron"))
	page.ExpectNoComplaints()
}
