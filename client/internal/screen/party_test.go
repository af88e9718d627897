package screen

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func party() *protocol.Frame {
	f := game("race", 30, 20, "ada", "Mamba", "Viper", "Cobra")
	f.Mode, f.Snakes[1].Bot, f.Private, f.Target, f.Goal.Bonuses = "party", true, true, 40, protocol.Bonuses{GoldenPoints: 5}
	return f
}

func TestAPartyHasItsLegendWhereverItHasASidebar(t *testing.T) {
	shield := regexp.MustCompile("Shield|one free crash")
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		seated(party())(d)
		for d.w = 80; d.w <= 240; d.w += 10 {
			for _, d.h = range []int{24, 32, 40, 50, 54, 62} {
				if picture := d.look(); strings.Contains(picture, "Cobra") && !shield.MatchString(picture) {
					t.Errorf("there is none at %dx%d", d.w, d.h)
				}
			}
		}
	})
}

func TestHelpExplainsTheBonuses(t *testing.T) {
	for language, want := range map[string]string{"en": "Shield one free crash", "zh": "护盾"} {
		atDesk(t, 50, 15, language, rich, func(d *desk) {
			seated(party()).and("?")(d)
			d.sees("<>", want)
		})
	}
}

func TestARestoredGameSaysWhatItHolds(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		seated(inPhase(party(), protocol.PhaseWaiting))(d)
		d.room.trip.join.Load = "s1"
		d.sees("Your snake's length: 5", "Food on the board: 1")
		d.show(crashed(d.seat.view.Frame, 1, protocol.CauseWall, 0))
		d.lacks("length")
	})
}

func TestALargeRatingTakesTheColourOfItsChange(t *testing.T) {
	greens := func(change int) (count int) {
		atDesk(t, 200, 60, "en", rich, func(d *desk) {
			f := inPhase(party(), protocol.PhaseOver)
			f.Results = []protocol.Result{{ID: 2, Name: "Mamba", Place: 1}, {ID: 1, Name: "ada", Place: 2, Rating: 888, RatingChange: change}}
			seated(f)(d)
			d.sees(fmt.Sprintf("%+d", change))
			for i := range d.w * d.h {
				if style := d.grid.At(i%d.w, i/d.w).Style; style.FG == rich.Accent().FG || style.BG == rich.Accent().FG {
					count++
				}
			}
		})
		return count
	}
	const leastCells = 20
	if risen, fallen := greens(9), greens(-9); risen-fallen < leastCells {
		t.Errorf("%d cells are green after a rise, and %d after a fall", risen, fallen)
	}
}
