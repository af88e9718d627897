// Package animation draws a replay as an animated GIF: the board, and beside it
// the names and scores.
package animation

import (
	"context"
	"errors"
	"time"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

const (
	// A three-minute round at 10 ticks a second shows every tick.
	maxPictures = 2000
	maxBytes    = 16 << 20
	// The last picture stays for this long before the animation loops.
	finalPause = 3 * time.Second
)

// ErrPastEnd refuses a Script that starts after the replay has ended.
var ErrPastEnd = errors.New("the replay is over by then")

// A Script says what to show.
type Script struct {
	// From and To are times since the replay's start. A To of 0 is its end.
	From, To time.Duration
	Language text.Language
	// FontDirs are searched for letters that the built-in font lacks.
	FontDirs []string
}

// An Animation is a finished GIF.
type Animation struct {
	File []byte
	// Length is the time of play that it covers, at Speedup times the real pace.
	Length  time.Duration
	Speedup int
	// Full says that it ends early, because the file could grow no larger.
	Full bool
	// LacksFont says that names or words were replaced, because no font has their letters.
	LacksFont bool
}

// Draw makes the animation of a recording.
func Draw(ctx context.Context, recording *replay.Replay, script Script) (Animation, error) {
	return drawWithin(ctx, recording, script, maxPictures, maxBytes)
}

func drawWithin(ctx context.Context, recording *replay.Replay, script Script, pictures, bytes int) (Animation, error) {
	shots, speedup := thin(shotsOf(recording, script.From, script.To), pictures)
	if len(shots) == 0 {
		return Animation{}, ErrPastEnd
	}
	scene := newScene(recording.Frame(shots[0].position), script)
	a, start := Animation{Speedup: speedup}, shots[0].at
	var film film
	for position, frame := range recording.All() {
		if position < shots[0].position {
			continue
		}
		if err := ctx.Err(); err != nil {
			return Animation{}, err
		}
		shot := shots[0]
		shots, a.Length = shots[1:], shot.at-start
		a.Full = len(shots) > 0 && film.size() >= bytes
		if len(shots) == 0 || a.Full {
			film.add(scene.draw(frame, shot.at), finalPause)
			break
		}
		film.add(scene.draw(frame, shot.at), tickOf(frame))
	}
	a.File, a.LacksFont = film.finish(), scene.letters.lacking
	return a, nil
}

// A shot is a frame that gets a picture, and its time since the replay's start.
type shot struct {
	position int
	at       time.Duration
}

// shotsOf picks the last frame of each tick, which leaves out countdowns and pauses.
func shotsOf(recording *replay.Replay, from, to time.Duration) (shots []shot) {
	var at, period time.Duration
	var tick int
	for position, frame := range recording.All() {
		if position > 0 && frame.Tick != tick {
			at += period
		}
		tick, period = frame.Tick, tickOf(frame)
		switch last := len(shots) - 1; {
		case at < from:
		case to > 0 && at > to && last >= 0:
			return shots
		case last >= 0 && shots[last].at == at:
			shots[last].position = position
		default:
			shots = append(shots, shot{position, at})
		}
	}
	return shots
}

// thin keeps every nth shot, the last among them, so that at most limit are left.
func thin(shots []shot, limit int) (kept []shot, nth int) {
	nth = (len(shots) + limit - 1) / limit
	for i, shot := range shots {
		if (len(shots)-1-i)%nth == 0 {
			kept = append(kept, shot)
		}
	}
	return kept, nth
}

func tickOf(frame *protocol.Frame) time.Duration {
	return time.Duration(min(max(frame.TickMS, protocol.MinTickMS), protocol.MaxTickMS)) * time.Millisecond
}
