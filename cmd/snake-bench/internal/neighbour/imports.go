package neighbour

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"snake.example/snake/protocol"
)

const gardenSide = 28

// importAndLoad stores the heaviest save that the server takes, again and again
// under new tokens, and opens room after room from it.
func (h *hog) importAndLoad(ctx context.Context) {
	const rooms, importers, importsPerSecond = 500, 4, 100
	web := &http.Client{Transport: &http.Transport{DialContext: (&net.Dialer{LocalAddr: h.from}).DialContext, MaxIdleConnsPerHost: importers}}
	for _, save := range []struct{ traps, columns, rows int }{{43_000, 10, 10}, {gardenSide * (gardenSide - 1), gardenSide, gardenSide - 1}, {100, 10, 10}} {
		game, about := trappedGarden(save.traps, save.columns, save.rows), fmt.Sprintf("%d traps on %d cells", save.traps, save.columns*save.rows)
		token := rand.Text()
		id, err := h.importSave(ctx, web, token, game)
		if err != nil {
			h.refused(ctx, err)
			continue
		}
		for range importers {
			h.workers.Go(func() {
				every(ctx, importers*time.Second/importsPerSecond, func() {
					if _, err := h.importSave(ctx, web, rand.Text(), game); err != nil {
						h.refused(ctx, err)
					} else {
						h.got("imports of "+about, 1)
					}
				})
			})
		}
		h.fill(ctx, rooms, []shape{{"rooms loaded", protocol.Join{Token: token, Load: id}}}, h.stayOrRenew)
		return
	}
}

// trappedGarden deals traps over the top left of a board, whose last row has the snake.
func trappedGarden(traps, columns, rows int) []byte {
	const lastRow = gardenSide - 1
	game := &protocol.Frame{
		Status: protocol.Status{Mode: "garden", Width: gardenSide, Height: gardenSide},
		Snakes: []protocol.Snake{{Seat: protocol.Seat{ID: 1, Name: "hog"}, Alive: true, Dir: protocol.Left, Body: []protocol.Cell{{X: 9, Y: lastRow}, {X: 10, Y: lastRow}}}},
		Food:   []protocol.Food{{Y: lastRow, Size: 1}},
	}
	for i := range traps {
		game.Traps = append(game.Traps, protocol.Cell{X: i % columns, Y: i / columns % rows})
	}
	return protocol.Encode(game)
}

func (h *hog) importSave(ctx context.Context, web *http.Client, token string, game []byte) (id string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.server+"/api/v1/saves", bytes.NewReader(game))
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := web.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, protocol.MaxMessageBytes))
	if err != nil {
		return "", err
	}
	switch answer, _ := protocol.Decode(text); answer := answer.(type) {
	case *protocol.Saved:
		return answer.ID, nil
	case *protocol.Error:
		return "", answer
	}
	return "", errors.New(response.Status)
}
