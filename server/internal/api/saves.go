package api

import (
	"io"
	"net/http"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/store"
)

// A snake that fills the largest solo board takes a tenth of this.
const maxImportBytes = 256 << 10

func (a *API) saves(r *http.Request) (any, error) {
	q, err := a.query(r, players, nothing)
	if err != nil {
		return nil, err
	}
	saves, err := a.Archive.Saves(r.Context(), q.player)
	return protocol.SaveList{Saves: convert(saves, func(s store.Save) protocol.SaveInfo {
		return protocol.SaveInfo{
			ID: s.ID, Mode: s.Mode, Speed: protocol.Speed(s.Speed), Score: s.Score, Length: s.Length, At: s.At.UTC(), Practice: s.Finished,
		}
	})}, err
}

func (a *API) deleteSave(r *http.Request) (any, error) {
	q, err := a.query(r, players, ownRecords)
	if err != nil {
		return nil, err
	}
	return struct{}{}, blame(q.db.DeleteSave(r.Context(), q.player, q.id), "save")
}

func (a *API) exportSave(r *http.Request) (any, error) {
	q, err := a.query(r, players, nothing)
	if err != nil {
		return nil, err
	}
	frame, refusal := a.Archive.Export(r.Context(), q.player, q.id)
	if refusal != nil {
		return nil, refusal
	}
	return frame, nil
}

func (a *API) importSave(r *http.Request) (any, error) {
	q, err := a.query(r, players, nothing)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxImportBytes+1))
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadMessage, "The game to import did not arrive whole.")
	} else if len(body) > maxImportBytes {
		return nil, protocol.Errorf(protocol.CodeTooBig, "A game to import can be at most %d bytes.", maxImportBytes)
	}
	message, err := protocol.Decode(body)
	if err != nil {
		return nil, err
	}
	frame, ok := message.(*protocol.Frame)
	if !ok {
		return nil, protocol.Errorf(protocol.CodeBadMessage, "A game to import must be a frame message.")
	}
	for i := range frame.Snakes {
		var refusal *protocol.Error
		if frame.Snakes[i].Name, refusal = a.Hub.Admit(protocol.CleanName(frame.Snakes[i].Name), q.player); refusal != nil {
			return nil, refusal
		}
	}
	id, refusal := a.Archive.Import(a.owner(r), q.player, frame)
	if refusal != nil {
		return nil, refusal
	}
	return &protocol.Saved{ID: id}, nil
}
