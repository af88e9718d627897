package console

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

// WithReplay lends use the replay at source: a file, a link, or "-" for standard
// input. Afterwards it says so if the replay was cut off.
func (c Console) WithReplay(ctx context.Context, source string, use func(*replay.Replay) error) error {
	recording, err := c.readReplay(ctx, source)
	if err != nil {
		return text.NewPhrase("replay.unreadable", "source", protocol.CleanText(source, protocol.MaxChatRunes), "reason", c.Language.Explain(err))
	}
	if err := use(recording); err != nil {
		return err
	}
	if recording.CutOff() {
		c.note(text.NewPhrase("replay.damaged", "frames", recording.Len()))
	}
	return nil
}

func (c Console) readReplay(ctx context.Context, source string) (*replay.Replay, error) {
	if source == "-" {
		return replay.Read(os.Stdin)
	}
	if strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://") {
		return c.downloadReplay(ctx, source)
	}
	file, err := os.Open(source)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, text.NewPhrase("replay.no_file")
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return replay.Read(file)
}

// downloadReplay takes the link to a replay's page or to its file.
func (c Console) downloadReplay(ctx context.Context, link string) (*replay.Replay, error) {
	address, err := client.ParseAddress(link)
	if err != nil {
		return nil, err
	}
	for _, route := range []string{"/api/v1/replays/", "/replay/"} {
		if at := strings.LastIndex(address.Prefix, route); at >= 0 {
			id := address.Prefix[at+len(route):]
			address.Prefix = address.Prefix[:at]
			file, err := c.fetchReplay(ctx, address, id)
			if err != nil {
				return nil, err
			}
			return replay.Read(bytes.NewReader(file))
		}
	}
	return nil, text.NewPhrase("replay.bad_link")
}

// PrintFrames prints a replay as JSON, a frame a line.
func (c Console) PrintFrames(ctx context.Context, recording *replay.Replay) error {
	out := bufio.NewWriter(c.Out)
	for _, frame := range recording.All() {
		if _, err := out.Write(append(protocol.Encode(frame), '\n')); err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
	}
	return out.Flush()
}
