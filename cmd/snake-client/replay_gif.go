package main

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/snake-client/internal/animation"
	"snake.example/snake/cmd/snake-client/internal/phrase"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

func (c *replayCommand) writeGIF(ctx context.Context, recording *replay.Replay, language tui.Language) error {
	if holdsReplay(c.GIF) {
		return phrase.New("%s is a replay. Give the animation another name.", "%s 是回放文件。请给动画另取一个名字。", c.GIF)
	}
	drawn, err := animation.Draw(ctx, recording, animation.Script{
		From: c.From, To: c.To, FontDirs: xdg.FontDirs,
		Title:   func(frame *protocol.Frame) string { return replayTitle(frame, language) },
		Verdict: func(winners []string) string { return replayVerdict(winners).In(string(language)) },
	})
	if errors.Is(err, animation.ErrPastEnd) {
		return phrase.New("The replay is over before --from %v.", "回放在 --from %v 之前就已结束。", c.From)
	} else if err != nil {
		return err
	}
	if err := os.WriteFile(c.GIF, drawn.File, 0o666); err != nil {
		return err
	}
	if drawn.Speedup > 1 {
		warn(language, phrase.New("This is long, so it runs %d times as fast. Choose a part with --from and --to.",
			"回放较长，动画以 %d 倍速播放。可用 --from 和 --to 选取片段。", drawn.Speedup))
	}
	if drawn.Full {
		warn(language, phrase.New("The file reached its size limit, so it ends early. Choose a part with --from and --to.",
			"文件已达大小上限，动画提前结束。可用 --from 和 --to 选取片段。"))
	}
	warn(language, phrase.New("Wrote %s: %v of play, %d KB.", "已写入 %s：时长 %v，%d KB。", c.GIF, drawn.Length.Round(time.Second), (len(drawn.File)+999)/1000))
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

func replayTitle(frame *protocol.Frame, language tui.Language) string {
	if frame.Target == 0 {
		return language.Mode(frame.Mode)
	}
	return phrase.New("%s · first to %d", "%s · 先得 %d 分", language.Mode(frame.Mode), frame.Target).In(string(language))
}

func replayVerdict(winners []string) phrase.Phrase {
	switch len(winners) {
	case 0:
		return phrase.New("Game over", "游戏结束")
	case 1:
		return phrase.New("%s wins", "%s 获胜", winners[0])
	}
	return phrase.New("%s share the win", "%s 并列获胜", strings.Join(winners, ", "))
}
