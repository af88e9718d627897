package screen

import (
	"testing"
	"time"

	"snake.example/snake/protocol"
)

func TestThePromptSaysThatEnterSendsWhileTyping(t *testing.T) {
	for language, words := range map[string]struct{ send, rematch string }{
		"en": {"Press Enter to send", "for a rematch"}, "zh": {"按 Enter 发送", "再来"},
	} {
		atDesk(t, 80, 24, language, rich, func(d *desk) {
			d.show(race(), results())
			time.Sleep(lastLook)
			d.sees(words.rematch)
			d.press("t")
			d.sees(words.send)
			d.lacks(words.rematch)
		})
	}
}

func TestEndingEarlyWarnsOfTheRatingOnlyWhereItCosts(t *testing.T) {
	for language, rating := range map[string]string{"en": "rating", "zh": "评分"} {
		for f, costs := range map[*protocol.Frame]bool{
			game("race", 30, 20, "ada", "Viper"): true, game("classic", 30, 20, "ada"): false, game("arena", 96, 64, "ada", "Viper"): false,
		} {
			atDesk(t, 80, 24, language, rich, func(d *desk) {
				f.Private, f.Snakes[len(f.Snakes)-1].Bot = true, len(f.Snakes) > 1
				d.show(f)
				d.press("esc")
				byKeyboard(d, use{control: "game/end"})
				if d.sees(d.say("hint.yes")); costs {
					d.sees(rating)
				} else {
					d.lacks(rating)
				}
			})
		}
	}
}

func TestASoleLeaderWithoutAWinMeansAnEarlyEnd(t *testing.T) {
	for _, round := range []struct {
		language    string
		secondPlace int
		want        string
	}{{"en", 2, "The round was ended early"}, {"zh", 2, "本局已提前结束"}, {"en", 1, "Nobody wins this round"}} {
		atDesk(t, 80, 24, round.language, rich, func(d *desk) {
			f := results()
			f.Winners = nil
			f.Results[0].Place, f.Results[1].Place = 1, round.secondPlace
			d.show(race(), f)
			time.Sleep(lastLook)
			d.sees(round.want)
		})
	}
}
