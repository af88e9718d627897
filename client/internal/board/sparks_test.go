package board

import (
	"strings"
	"testing"

	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
)

func TestNoSparkHasTheSignOfABonus(t *testing.T) {
	for _, plain := range []theme.Theme{{}, {ASCII: true}} {
		for _, s := range []spark{{}, {dying: true}} {
			sign := strings.TrimSpace(newLook(plain, "party").spark(s).text)
			for kind, food := range palette.Get().Foods {
				if strings.Contains(food.Text+food.ASCII, sign) {
					t.Errorf("the spark %s looks like the food %s", sign, kind)
				}
			}
		}
	}
}
