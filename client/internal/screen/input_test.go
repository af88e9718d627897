package screen

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/protocol"
)

func (d *desk) types(text string) { d.press(strings.Split(text, "")...) }

func (d *desk) hasSent(want ...protocol.Message) {
	d.t.Helper()
	if !reflect.DeepEqual(d.seat.sent, want) {
		d.t.Errorf("sent %+v, with this on the screen:\n%s", d.seat.sent, d.look())
	}
}

func TestSteeringAndCommandsWorkOnOtherKeyboards(t *testing.T) {
	for _, board := range []struct {
		layout                 settings.Layout
		steering, replay, save string
	}{
		{settings.QWERTY, "цфыв", "к", "й"}, {settings.QWERTY, "ЦФІВ", "К", "Й"}, {settings.QWERTY, "ςασδ", "ρ", "q"},
		{settings.QWERTY, "'שדג", "ר", "Q"}, {settings.QWERTY, "صشسي", "ق", "ض"}, {settings.QWERTY, "ㅈㅁㄴㅇ", "ㄱ", "ㅂ"},
		{settings.QWERTY, "ｗＡｓｄ", "ｒ", "ｑ"}, {settings.QWERTY, "ไฟหก", "พ", "ๆ"}, {settings.QWERTY, "ㅏㅗㅓㅣ", "ㄲ", "ㅃ"},
		{settings.QWERTY, "자ㅁㄴㅇ", "r", "q"},
		{settings.AZERTY, "zqsd", "r", "a"}, {settings.Dvorak, ",aoe", "r", "q"}, {settings.Colemak, "WARS", "v", "q"},
	} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			d.settings.Keys = board.layout.Keys()
			d.show(race())
			d.types(board.steering)
			if !slices.Equal(slices.Compact(d.seat.steered), []protocol.Dir{protocol.Up, protocol.Left, protocol.Down, protocol.Right}) {
				t.Errorf("%s steered %v", board.steering, d.seat.steered)
			}
			seated(results()).and(board.replay)(d)
			d.sees("Replay · Race")
			d.press("esc")
			seated(tron()).and(board.save)(d)
			d.hasSent(&protocol.Pause{Paused: new(true)}, &protocol.Save{})
		})
	}
}

func TestNoLetterEndsOrHidesASharedRound(t *testing.T) {
	for _, layout := range settings.Layouts() {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			d.settings.Keys = layout.Keys()
			back := race()
			back.Tick += 2
			d.show(race(), crashed(race(), 1, protocol.CauseWall, 0), back)
			for _, key := range strings.Split("abcdefghijklmnopqrstuvwxyz1234567890,.;'/йч\t", "") {
				if d.press(key, "enter", "y"); d.top() != screen(d.room) {
					t.Fatalf("%s on %s led to:\n%s", key, layout, d.look())
				}
			}
			d.hasSent()
		})
	}
}

func TestPastedLinesAreNeverCommands(t *testing.T) {
	const lines = "good game\nquite a ride\n"
	for way, paste := range map[string]func(*input, string){"marked": (*input).paste, "unmarked": (*input).burst} {
		for _, p := range everyScreen()[1:] {
			atDesk(t, 80, 24, "en", rich, func(d *desk) {
				p.reach(d)
				before := slices.Clone(d.stack)
				if d.seat != nil {
					d.seat.sent = nil
				}
				paste(&d.input, lines)
				if d.top().controls().field != nil {
					d.sees("a ride")
				} else if !slices.Equal(d.stack, before) {
					t.Errorf("a paste, %s, led from %s to:\n%s", way, p.name, d.look())
				}
				if d.seat != nil && len(d.seat.sent)+len(d.seat.steered) > 0 {
					t.Errorf("a paste, %s, into %s sent %v and %v", way, p.name, d.seat.sent, d.seat.steered)
				}
			})
		}
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			seated(lobby()).and("t")(d)
			paste(&d.input, lines)
			d.press("enter")
			d.hasSent(&protocol.Chat{Text: "good game quite a ride"})
		})
	}
}

func TestKeysThatASlowLinkBunchesStillWork(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		seated(lobby()).and("t")(d)
		d.input.burst("quick one\n")
		d.hasSent(&protocol.Chat{Text: "quick one"})
		d.show(race())
		if d.input.burst("wdsaцвы"); len(d.seat.steered) != 7 {
			t.Errorf("steered %v", d.seat.steered)
		}
	})
}

func TestALineThatARoundInterruptsIsKeptAndPressesNothing(t *testing.T) {
	for name, end := range map[string]step{"Enter": keys("enter"), "a pause": func(*desk) { time.Sleep(typingPause) }} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			seated(changed(lobby(), func(f *protocol.Frame) { f.Round = 0 })).and("t i t")(d)
			time.Sleep(time.Minute)
			d.show(race())
			d.types(" was quick?")
			d.sees("Your line is kept")
			end(d)
			d.press("d")
			if d.hasSent(); !slices.Equal(d.seat.steered, []protocol.Dir{protocol.Right}) || d.top() != screen(d.room) {
				t.Errorf("after %s, steered %v with:\n%s", name, d.seat.steered, d.look())
			}
			seated(results()).and("t enter")(d)
			d.hasSent(&protocol.Chat{Text: "it was quick?"})
		})
	}
}

func TestTypingDoesNotAnswerTheQuestionThatInterruptsIt(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		seated(lobby()).and("t")(d)
		d.seat.view.Err = protocol.Errorf(protocol.CodeShuttingDown, "The server is stopping.")
		d.look()
		d.types("any 9")
		d.press("enter")
		d.sees("The server is stopping.")
	})
}

func TestOneKeyRestartsAfterASoloCrash(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		seated(tron()).and("enter r")(d)
		d.hasSent()
		seated(crashed(tron(), 1, protocol.CauseWall, 0)).and("r enter")(d)
		d.seat.answer <- client.Answer{}
		d.look()
		d.hasSent(&protocol.End{}, &protocol.Ready{})
	})
}

func TestLongWarningsAreWholeInASmallWindow(t *testing.T) {
	whole := func(d *desk, warning string) {
		t.Helper()
		if picture := d.look(); !strings.Contains(strings.Join(strings.Fields(strings.ReplaceAll(picture, "│", " ")), " "), warning) {
			t.Errorf("%q is cut in:\n%s", warning, picture)
		}
	}
	atDesk(t, 50, 15, "en", rich, func(d *desk) {
		d.show(tron(), changed(tron(), func(f *protocol.Frame) { f.StorageDown = true }))
		whole(d, "The server can't store scores or saves just now.")
		time.Sleep(noticeTime)
		d.seat.view.LateTurn = true
		d.show(crashed(tron(), 1, protocol.CauseSnake, 2))
		whole(d, "You ran into Mamba. Your turn arrived too late.")
		time.Sleep(2 * time.Second)
		whole(d, "Enter restart")
		d.show(tron()) // a snake that is out has nothing to save
		keys("q").then(refusing(protocol.CodeTooManySaves))(d)
		d.sees("C saves", "R try again", "Enter leave anyway", "Esc cancel")
	})
}
