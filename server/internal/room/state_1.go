package room

import (
	"encoding/json"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

// state1 is format 1 of a State, which knew seats but no people.
type state1 struct {
	match.StoredRules
	Phase  protocol.Phase `json:"phase"`
	Locked bool           `json:"locked"`
	LastID int            `json:"last_id"`
	Seats  []struct {
		ID         int    `json:"id"`
		Color      int    `json:"color"`
		Name       string `json:"name"`
		Bot        bool   `json:"bot"`
		Wins       int    `json:"wins"`
		Best       int    `json:"best"`
		Player     string `json:"player"`
		JoinedAs   string `json:"joined_as"`
		ResumeHash string `json:"resume_hash"`
	} `json:"seats"`
	Round    int    `json:"round"`
	RoundID  string `json:"round_id"`
	Imported bool   `json:"imported"`
	Replay   string `json:"replay"`
	Game     []byte `json:"game"`
}

func decodeState1(data []byte) (*State, error) {
	var old state1
	if json.Unmarshal(data, &old) != nil {
		return nil, match.ErrDamaged
	}
	s := &State{
		Version: stateVersion, StoredRules: old.StoredRules, Phase: old.Phase,
		Round: roundFacts{Number: old.Round, ID: old.RoundID, Replay: old.Replay},
	}
	s.Roster.LastID, s.Roster.Locked = old.LastID, old.Locked
	if old.Imported {
		s.Round.Unranked = protocol.UnrankedImported
	}
	if len(old.Game) > 0 {
		s.Match = &match.State{Game: old.Game}
	}
	people := 0
	for _, seat := range old.Seats {
		s.Roster.Seats = append(s.Roster.Seats, roster.Seat{
			ID: seat.ID, Color: seat.Color, Name: seat.Name, BuiltIn: seat.Bot, Active: true, ResumeHash: seat.ResumeHash,
			Standing: roster.Standing{Who: roster.Identity{Player: seat.Player, Name: seat.JoinedAs}, Wins: seat.Wins, Seniority: seat.ID},
		})
		if s.Match != nil {
			s.Match.SetBest(seat.ID, seat.Best)
		}
		if !seat.Bot {
			people++
		}
	}
	s.Round.Shared = people > 1
	return s, nil
}
