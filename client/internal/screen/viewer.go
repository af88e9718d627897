package screen

import (
	"bytes"
	"context"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

const (
	seekMS = 5000
	// runUpMS is how long before a crash the jump to it lands.
	runUpMS = 1500
	// Speeds are in quarters of the real one.
	slowest, realSpeed, fastest = 1, 4, 32
)

// A viewer plays a recording.
type viewer struct {
	app       *App
	recording *replay.Replay
	allCrash  []replay.Crash
	// crashed keeps the frames of the crashes on show, by position.
	crashed map[int]*protocol.Frame
	// startMS and endMS are the round's clock in the first frame and in the last.
	startMS, endMS int

	position int
	frame    *protocol.Frame
	camera   camera
	motion   board.Motion
	speed    int
	paused   bool
	// shownAt is when position was due.
	shownAt time.Time
}

func watchReplay(a *App, server client.Server, id string) {
	attempt(a, a.say("common.loading"), func(ctx context.Context) (*replay.Replay, error) {
		file, err := server.Replay(ctx, id)
		if err != nil {
			return nil, err
		}
		return replay.Read(bytes.NewReader(file))
	}, func(recording *replay.Replay, err error) {
		if err != nil {
			a.report(err)
			return
		}
		a.open(newViewer(a, recording))
	})
}

func newViewer(a *App, recording *replay.Replay) *viewer {
	v := &viewer{app: a, recording: recording, allCrash: recording.Crashes(), speed: realSpeed}
	v.seek(0, time.Now())
	v.startMS, v.endMS = v.frame.Millis(), recording.Frame(v.end()).Millis()
	// A person is more likely to be worth following than a bot.
	if i := slices.IndexFunc(v.frame.Snakes, func(s protocol.Snake) bool { return !s.Bot }); i >= 0 {
		v.camera.followed = v.frame.Snakes[i].ID
	}
	return v
}

func (v *viewer) end() int { return v.recording.Len() - 1 }

func (v *viewer) tickMS() int { return max(v.frame.TickMS, protocol.MinTickMS) }

// positionAt finds the first frame that is at least so far into the round. Counting
// ticks would not do, since their length may change.
func (v *viewer) positionAt(millis int) int {
	return sort.Search(v.end(), func(position int) bool { return v.recording.Frame(position).Millis() >= millis })
}

func (v *viewer) seek(position int, now time.Time) {
	v.position, v.shownAt = min(max(position, 0), v.end()), now
	v.frame = v.recording.Frame(v.position)
	if v.position > 0 && v.position == v.end() {
		v.frame = scene.WithWrecks(v.recording.Frame(v.position-1), v.frame)
	}
}

func (v *viewer) controls() controls {
	a, now := v.app, time.Now()
	space := a.say("hint.pause")
	if v.position == v.end() {
		space = a.say("hint.again")
	} else if v.paused {
		space = a.say("hint.play")
	}
	stepKeys := []string{",", ".", "<", ">"}
	if len(a.free(stepKeys...)) < len(stepKeys) {
		stepKeys = stepKeys[2:]
	}
	return controls{commands: []command{
		on("replay/pause", space, func() { v.toggle(now) }, "space", "enter"),
		either("replay/seek", a.say("hint.seek"), func(by int) { v.seek(v.positionAt(v.frame.Millis()+by*seekMS), now) }, "left", "right"),
		either("replay/speed", a.say("hint.speed"), func(by int) { v.slow(by, now) }, "up", "down", "+", "-", "="),
		on("replay/crash", a.say("hint.next_crash"), func() { v.nextCrash(now) }, "n"),
		either("replay/step", a.say("hint.step"), func(by int) {
			v.paused = true
			v.seek(v.position+by, now)
		}, stepKeys...),
		on("replay/follow", a.say("hint.follow"), func() { v.camera.next(v.frame) }, "tab").when(len(v.frame.Snakes) > 1),
		{name: "replay/jump", keys: strings.Fields("0 1 2 3 4 5 6 7 8 9 home end"), press: func(key string) { v.jump(key, now) }},
		a.back("replay/back", v),
	}}
}

func (v *viewer) toggle(now time.Time) {
	if v.paused, v.shownAt = !v.paused, now; v.position == v.end() {
		v.paused = false
		v.seek(0, now)
	}
}

// slow halves the speed (1) or doubles it (-1).
func (v *viewer) slow(by int, now time.Time) {
	if by > 0 {
		v.speed = max(v.speed/2, slowest)
	} else {
		v.speed, v.shownAt = min(2*v.speed, fastest), now
	}
}

// jump takes a digit for tenths of the way, Home or End.
func (v *viewer) jump(key string, now time.Time) {
	tenths, _ := strconv.Atoi(key)
	position := v.positionAt(v.startMS + (v.endMS-v.startMS)*tenths/10)
	if key == "end" {
		position = v.end()
	}
	v.seek(position, now)
}

// nextCrash lands a moment before it, or right on it while paused.
func (v *viewer) nextCrash(now time.Time) {
	landing := func(crash replay.Crash) int {
		if v.paused {
			return crash.Position
		}
		return v.positionAt(v.recording.Frame(crash.Position).Millis() - runUpMS)
	}
	i := sort.Search(len(v.allCrash), func(i int) bool { return landing(v.allCrash[i]) > v.position })
	if i == len(v.allCrash) {
		v.app.tell(v.app.say("replay.no_more_crashes"))
		return
	}
	v.camera.followed = v.allCrash[i].Snake
	v.seek(landing(v.allCrash[i]), now)
}

func (v *viewer) crashesUpTo(position int) int {
	return sort.Search(len(v.allCrash), func(i int) bool { return v.allCrash[i].Position > position })
}

func (v *viewer) crashes() []scene.Crash {
	count := v.crashesUpTo(v.position)
	var crashes []scene.Crash
	kept := map[int]*protocol.Frame{}
	for _, crash := range v.allCrash[max(count-scene.MaxCrashes, 0):count] {
		f := v.crashed[crash.Position]
		if f == nil {
			f = v.recording.Frame(crash.Position)
		}
		if kept[crash.Position] = f; f.Snake(crash.Snake) != nil {
			crashes = append(crashes, scene.Crash{Frame: f, Snake: f.Snake(crash.Snake)})
		}
	}
	v.crashed = kept
	return crashes
}

// advance plays what is due, and asks for the next picture.
func (v *viewer) advance(c *ui.Canvas) {
	if v.paused || v.position == v.end() || v.app.top() != screen(v) {
		v.shownAt = c.Now
		return
	}
	period := time.Duration(v.tickMS()) * time.Millisecond * realSpeed / time.Duration(v.speed)
	if due := c.Now.Sub(v.shownAt) / period; due > 0 {
		v.seek(v.position+int(due), v.shownAt.Add(due*period))
	}
	c.RedrawAt(v.shownAt.Add(period))
}

func (v *viewer) draw(c *ui.Canvas) {
	v.advance(c)
	v.camera.track(v.frame, 0)
	state := strconv.FormatFloat(float64(v.speed)/realSpeed, 'g', -1, 64) + "×"
	if v.position == v.end() {
		state = c.Say("replay.end")
	} else if v.paused {
		state = c.Say("phase.paused")
	}
	s := scene.Scene{
		Frame: v.frame, Followed: v.camera.followed, Focus: v.camera.focus, Crashes: v.crashes(), Motion: &v.motion,
		Title: ui.Dotted(c.Say("replay.title"), c.Mode(v.frame.Mode), c.SeriesProgress(v.frame)), Marks: []string{c.RoomGoal(v.frame.Status)},
		Details: []ui.Line{
			ui.Styled(state, c.Gold()),
			ui.Plain(text.Clock(v.frame.Millis()-v.startMS) + " / " + text.Clock(v.endMS-v.startMS)),
			c.Bar(min(c.Bounds().W/4, 24), v.frame.Millis()-v.startMS, v.endMS-v.startMS, c.Accent()).Tenths(),
		},
		Hints: v.app.hintsOf(v),
	}
	s.Play(c)
	if v.position == v.end() {
		s.Followed = 0
		if v.recording.CutOff() {
			s.Banner(c, ui.Wrapped(c.Say("replay.cut_off"), c.DialogWidth(), c.Danger().Bolder())...)
		} else if v.frame.Phase == protocol.PhaseOver && len(standings.Of(v.frame)) > 1 {
			s.Banner(c, s.Verdict(c))
		}
	}
}
