package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/cmd/snake-client/internal/phrase"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

type replayCommand struct {
	File string        `arg:"" help:"A replay file, a link to a replay, or - for standard input."`
	JSON bool          `xor:"format" help:"Print its frames, one a line."`
	GIF  string        `xor:"format" type:"path" placeholder:"FILE" help:"Write it as an animation."`
	From time.Duration `placeholder:"TIME" help:"Start the animation this far in, such as 45s or 1m30s."`
	To   time.Duration `placeholder:"TIME" help:"End the animation there."`
}

func (c *replayCommand) Run(ctx context.Context, g *globals) error {
	switch {
	case c.GIF == "" && (c.From != 0 || c.To != 0):
		return cli.Usagef("--from and --to choose the part that --gif shows; give --gif FILE too")
	case c.From < 0 || c.To != 0 && c.To <= c.From:
		return cli.Usagef("--from must be 0 or more, and --to must come after it")
	}
	language := tui.ChooseLanguage(g.Lang, g.settingsFile(), os.Environ())
	recording, err := c.read(ctx)
	if err != nil {
		return fmt.Errorf("%s: %s", protocol.CleanText(c.File, protocol.MaxChatRunes), explain(language, err))
	}
	switch {
	case c.JSON:
		err = printFrames(ctx, recording)
	case c.GIF != "":
		err = c.writeGIF(ctx, recording, language)
	default:
		err = tui.Replay(ctx, tui.Config{Language: g.Lang, SettingsFile: g.settingsFile(), Version: cli.Version()}, recording)
	}
	if err != nil {
		return errors.New(explain(language, err))
	}
	if recording.CutOff() {
		warn(language, phrase.New("This replay is cut off or damaged. It has %d frames before that point.",
			"这个回放不完整或已损坏，此前共有 %d 帧。", recording.Len()))
	}
	return nil
}

func (c *replayCommand) read(ctx context.Context) (*replay.Replay, error) {
	if c.File == "-" {
		return replay.Read(os.Stdin)
	}
	if strings.HasPrefix(c.File, "http://") || strings.HasPrefix(c.File, "https://") {
		return downloadReplay(ctx, c.File)
	}
	file, err := os.Open(c.File)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, phrase.New("There is no such file.", "没有这个文件。")
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return replay.Read(file)
}

// downloadReplay takes the link to a replay's page or to its file.
func downloadReplay(ctx context.Context, link string) (*replay.Replay, error) {
	address, err := client.ParseAddress(link)
	if err != nil {
		return nil, err
	}
	for _, route := range []string{"/api/v1/replays/", "/replay/"} {
		if at := strings.LastIndex(address.Prefix, route); at >= 0 {
			id := address.Prefix[at+len(route):]
			address.Prefix = address.Prefix[:at]
			file, err := client.Server{Address: address}.Replay(ctx, id)
			if err != nil {
				return nil, err
			}
			return replay.Read(bytes.NewReader(file))
		}
	}
	return nil, phrase.New("This is not a link to a replay, which ends in /replay/ID.", "这不是回放链接。回放链接以 /replay/ID 结尾。")
}

func printFrames(ctx context.Context, recording *replay.Replay) error {
	out := bufio.NewWriter(os.Stdout)
	for _, frame := range recording.All() {
		if _, err := out.Write(append(protocol.Encode(frame), '\n')); err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
	}
	return out.Flush()
}

func explain(language tui.Language, err error) string {
	if said, ok := errors.AsType[phrase.Phrase](err); ok {
		return said.In(string(language))
	}
	return language.Explain(err)
}

func warn(language tui.Language, words phrase.Phrase) {
	fmt.Fprintln(os.Stderr, words.In(string(language)))
}
