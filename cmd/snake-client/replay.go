package main

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"time"

	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol/replay"
)

type replayCommand struct {
	File string `arg:"" help:"A replay file, a link to a replay, or - for standard input."`
	JSON bool   `xor:"format" help:"Print its frames, one a line."`
	As   string `placeholder:"NAME" help:"With --json, print only the frames that this snake's bot read, and as it read them."`
	GIF  string `xor:"format" type:"path" placeholder:"FILE" help:"Write it as an animation."`
	From string `placeholder:"TIME" help:"Start the animation this far in, such as 45 (seconds), 1:30 or 1m30s."`
	To   string `placeholder:"TIME" help:"End the animation there."`
}

var clockTime = regexp.MustCompile(`^(\d+:)?[\d.]+$`)

// parseTime takes seconds, minutes and seconds as a replay's clock shows them, or a time with units.
func parseTime(typed string) (at time.Duration, ok bool) {
	if typed == "" {
		return 0, true
	}
	if clockTime.MatchString(typed) {
		typed = strings.Replace(typed, ":", "m", 1) + "s"
	}
	at, err := time.ParseDuration(typed)
	return at, err == nil
}

func (c *replayCommand) Run(ctx context.Context, g *globals) error {
	out := g.console()
	from, fromRead := parseTime(c.From)
	to, toRead := parseTime(c.To)
	switch {
	case !fromRead:
		return cli.Usagef("%s", out.Say("usage.not_a_time", "flag", "--from", "value", strconv.Quote(c.From)))
	case !toRead:
		return cli.Usagef("%s", out.Say("usage.not_a_time", "flag", "--to", "value", strconv.Quote(c.To)))
	case c.GIF == "" && (from != 0 || to != 0):
		return cli.Usagef("%s", out.Say("usage.part_needs_gif"))
	case c.As != "" && !c.JSON:
		return cli.Usagef("%s", out.Say("usage.as_needs_json"))
	case from < 0 || to != 0 && to <= from:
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
			return out.WriteGIF(ctx, recording, c.GIF, from, to)
		}
		return tui.Replay(ctx, tui.Config{Language: g.Lang, SettingsFile: g.settingsFile(), Version: cli.Version()}, recording)
	}))
}
