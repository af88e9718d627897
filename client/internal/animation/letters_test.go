package animation

import (
	"testing"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

func TestWithoutAFontANameGetsAStandIn(t *testing.T) {
	for name, want := range map[string]string{"小明": "Player 2", "ada 李": "Player 2", "🐍": "Player 2", "ada 🐍": "ada", "Жанна?": "Жанна?"} {
		frame := &protocol.Frame{Snakes: []protocol.Snake{{Seat: protocol.Seat{ID: 2, Name: name}}}}
		frame.Width, frame.Height, frame.Results = 9, 9, []protocol.Result{{ID: 2, Name: name}}
		s := newScene(frame, Script{Language: text.Language("zh")})
		got := s.letters.legible(frame, s.script.Language)
		if got.Snakes[0].Name != want || got.Results[0].Name != want || frame.Snakes[0].Name != name || !s.letters.lacking {
			t.Errorf("%s is drawn as %s and %s", name, got.Snakes[0].Name, got.Results[0].Name)
		}
	}
}
