package console

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/adrg/xdg"

	"snake.example/snake/client/internal/animation"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol/replay"
)

// WriteGIF draws a replay into a file, between two times since its start. A to
// of 0 is its end.
func (c Console) WriteGIF(ctx context.Context, recording *replay.Replay, file string, from, to time.Duration) error {
	if holdsReplay(file) {
		return text.NewPhrase("gif.would_overwrite", "file", file)
	}
	drawn, err := animation.Draw(ctx, recording, animation.Script{From: from, To: to, Language: c.language(), FontDirs: xdg.FontDirs})
	if errors.Is(err, animation.ErrPastEnd) {
		return text.NewPhrase("gif.past_end", "from", from)
	} else if err != nil {
		return err
	}
	if err := os.WriteFile(file, drawn.File, 0o666); err != nil {
		return err
	}
	if drawn.Speedup > 1 {
		c.note(text.NewPhrase("gif.sped_up", "times", drawn.Speedup))
	}
	if drawn.LacksFont {
		c.note(text.NewPhrase("gif.lacks_font"))
	}
	if drawn.Full {
		c.note(text.NewPhrase("gif.full"))
	}
	c.note(text.NewPhrase("gif.written", "file", file, "length", drawn.Length.Round(time.Second), "kilobytes", (len(drawn.File)+999)/1000))
	return nil
}

// holdsReplay keeps swapped arguments from destroying a recording.
func holdsReplay(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = replay.Read(file)
	return err == nil || errors.Is(err, replay.ErrNewer)
}
