package botrun

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/protocol"
)

// What depends on a program's pace is tested on fake time, which a real process can't share.

// impersonate drives a function as if it were a program's process. It needs a synctest bubble.
func impersonate(main func(frames <-chan []byte, say func(string))) *Driver {
	output, theirOutput := io.Pipe()
	bot := &program{process: &process{
		input: make(chan []byte), lines: make(chan line, waitingLines), stderr: new(errorPipe),
		exited: make(chan struct{}), killed: make(chan struct{}), killAll: func() { _ = output.Close() },
	}}
	p := bot.process
	p.pumps.Go(func() { readLines(output, p.lines, &bot.notes, p.killed) })
	go func() {
		defer close(p.exited)
		main(p.input, func(text string) { fmt.Fprintln(theirOutput, text) })
	}()
	return &Driver{Player: bot, You: 1, Report: func(int, *Fault) {}}
}

func TestALateAnswerIsNotTakenForTheNextTurns(t *testing.T) {
	const turn = 500 * time.Millisecond
	for name, test := range map[string]struct {
		firstRemark, slowRemark string
		want                    Kind
	}{
		"after silence":                  {"", "", Timeout},
		"after its first remark":         {"", "hm", Nonsense},
		"after a remark that is a habit": {"hm", "hm", Timeout},
	} {
		synctest.Test(t, func(t *testing.T) {
			d := impersonate(func(frames <-chan []byte, say func(string)) {
				<-frames
				say(test.firstRemark + "\nup")
				<-frames
				say(test.slowRemark)
				time.Sleep(turn + turn/2)
				say("left")
				if frame := string(<-frames); strings.Contains(frame, `"tick":2,`) && strings.HasSuffix(frame, `"you":1}`+"\n") {
					say("Down")
				}
				<-frames
			})
			defer d.Player.Close()
			move(t, d, 0, turn)
			if m := move(t, d, 1, turn); m.Fault == nil || m.Fault.Kind != test.want || m.Notes != test.slowRemark {
				t.Errorf("%s, the slow move is %+v", name, m)
			}
			if m := move(t, d, 2, turn); m.Answer != protocol.Down {
				t.Errorf("%s, the next move is %+v", name, m)
			}
		})
	}
}

func TestAProgramHasTimeToFinishAndGetsTheLastFrameIfItAsks(t *testing.T) {
	for greeting, want := range map[string]string{"": "playing", wantEnd: "over"} {
		synctest.Test(t, func(t *testing.T) {
			result := make(chan []byte, 1)
			d := impersonate(func(frames <-chan []byte, say func(string)) {
				say(greeting)
				var last []byte
				for last = range frames {
					say("up")
				}
				time.Sleep(1900 * time.Millisecond)
				result <- last
			})
			if m := move(t, d, 0, time.Second); m.Notes != "" || m.Fault != nil {
				t.Errorf("the move is %+v", m)
			}
			last := ask(1, 0).Frame
			last.Phase = protocol.PhaseOver
			d.Follow(t.Context(), last)
			d.Player.Close()
			if finished, read := len(result) > 0, string(<-result); !finished || !strings.Contains(read, `"phase":"`+want+`"`) {
				t.Errorf("after %q it last read %q; finished in time: %v", greeting, read, finished)
			}
		})
	}
}
