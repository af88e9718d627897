package tournament

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"snake.example/snake/engine/bot"
)

func contest() Config {
	entrants := []Entrant{{Name: "a", Level: bot.Easy}, {Name: "b", Level: bot.Normal}, {Name: "c", Level: bot.Easy}, {Name: "d", Level: bot.Easy}}
	return Config{Entrants: entrants, Mode: "battlesnake", Seed: 1, Games: 12, Seats: 3, Jobs: 1, MaxTicks: 60, KeepGames: true}
}

// stopped returns the journal of a contest that was stopped after five games.
func stopped(t *testing.T) string {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	config := contest()
	config.Journal = filepath.Join(t.TempDir(), "journal")
	config.Finished = func(game Game, _ []byte) error {
		if game.Number == 5 {
			second := contest()
			second.Journal = config.Journal
			if _, err := Run(ctx, second); err == nil || !strings.Contains(err.Error(), "another tournament") {
				t.Errorf("a second run at the same time gives %v", err)
			}
			stop()
		}
		return nil
	}
	if table, _ := Run(ctx, config); table.Games != 5 {
		t.Fatalf("it stopped after %d games", table.Games)
	}
	return config.Journal
}

func TestAJournalThatIsCutAnywhereLeadsToTheUnbrokenTable(t *testing.T) {
	want, _ := Run(t.Context(), contest())
	config := contest()
	config.Journal, config.Jobs = stopped(t), 3
	whole, _ := os.ReadFile(config.Journal)
	for cut, wantEarlier := range map[int]int{0: 0, 7: 0, 60: 0, len(whole) - 20: 4, len(whole) - 1: 4, len(whole): 5} {
		if err := os.WriteFile(config.Journal, whole[:cut], 0o600); err != nil {
			t.Fatal(err)
		}
		// The second run finds all games played.
		for _, wantEarlier := range []int{wantEarlier, config.Games} {
			earlier := -1
			config.Began = func(played int) error { earlier = played; return nil }
			if got, err := Run(t.Context(), config); err != nil || earlier != wantEarlier || !reflect.DeepEqual(got, want) {
				t.Errorf("cut at %d, it found %d games and gave %v\n%v", cut, earlier, err, got)
			}
		}
	}
}

func TestAStoppedTournamentGoesOnOnlyUnchanged(t *testing.T) {
	journal := stopped(t)
	for want, change := range map[Mismatch]func(*Config){
		{Setting: "seed", Was: "1", Is: "2"}:                  func(c *Config) { c.Seed = 2 },
		{Setting: "mode", Was: "battlesnake", Is: "tron"}:     func(c *Config) { c.Mode = "tron" },
		{Setting: "timeout", Is: "1s"}:                        func(c *Config) { c.Settings = map[string]string{"timeout": "1s"} },
		{Setting: "bot", Was: "a, b, c, d", Is: "c, b, a, d"}: func(c *Config) { c.Entrants[0].Name, c.Entrants[2].Name = "c", "a" },
		{Bot: "d", Was: "0/"}:                                 func(c *Config) { c.Entrants = c.Entrants[:3] },
		{Bot: "e", Is: "0/"}:                                  func(c *Config) { c.Entrants = append(c.Entrants, Entrant{Name: "e"}) },
		{Bot: "a", Was: "0/", Is: "0/new"}:                    func(c *Config) { c.Entrants[0].Version = "new" },
	} {
		config := contest()
		config.Journal = journal
		change(&config)
		_, err := Run(t.Context(), config)
		if got, _ := errors.AsType[*Mismatch](err); got == nil || *got != want {
			t.Errorf("got %#v, want %+v", err, want)
		}
	}
	config := contest()
	config.Journal, config.Seed, config.Restart = journal, 2, true
	if table, err := Run(t.Context(), config); err != nil || table.Games != config.Games {
		t.Errorf("a restart gives %v", err)
	}
	if err := os.WriteFile(journal, []byte("marks"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Run(t.Context(), config)
	if left, _ := os.ReadFile(journal); err == nil || string(left) != "marks" {
		t.Errorf("someone else's file gives %v, and is now %q", err, left)
	}
}
