package main

import (
	"context"
	"time"

	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol/replay"
)

type replayCommand struct {
	File string        `arg:"" help:"A replay file, a link to a replay, or - for standard input."`
	JSON bool          `xor:"format" help:"Print its frames, one a line."`
	As   string        `placeholder:"NAME" help:"With --json, print only the frames that this snake's bot read, and as it read them."`
	GIF  string        `xor:"format" type:"path" placeholder:"FILE" help:"Write it as an animation."`
	From time.Duration `placeholder:"TIME" help:"Start the animation this far in, such as 45s or 1m30s."`
	To   time.Duration `placeholder:"TIME" help:"End the animation there."`
}

func (c *replayCommand) Run(ctx context.Context, g *globals) error {
	out := g.console()
	switch {
	case c.GIF == "" && (c.From != 0 || c.To != 0):
		return cli.Usagef("%s", out.Say("usage.part_needs_gif"))
	case c.As != "" && !c.JSON:
		return cli.Usagef("%s", out.Say("usage.as_needs_json"))
	case c.From < 0 || c.To != 0 && c.To <= c.From:
		return cli.Usagef("%s", out.Say("usage.part_order"))
	}
	out.Doorkeeper = g.servers() // which starts none, so there is nothing to close
	return explained(out.Language, out.WithReplay(ctx, c.File, func(recording *replay.Replay) error {
		switch {
		case c.As != "":
			return out.PrintInput(ctx, recording, c.As)
		case c.JSON:
			return out.PrintFrames(ctx, recording)
		case c.GIF != "":
			return out.WriteGIF(ctx, recording, c.GIF, c.From, c.To)
		}
		return tui.Replay(ctx, tui.Config{Language: g.Lang, SettingsFile: g.settingsFile(), Version: cli.Version()}, recording)
	}))
}
