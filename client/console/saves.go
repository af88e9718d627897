package console

import (
	"context"
	"slices"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/inisave"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// Import stores the three-file INI save in dir as a traps game on keeper.
func (c Console) Import(ctx context.Context, keeper client.Server, dir string) error {
	game, err := inisave.Read(dir)
	if err != nil {
		return err
	}
	if _, err := keeper.ImportSave(ctx, game); err != nil {
		return err
	}
	return c.print(text.NewPhrase("ini.imported", "game", describeSave(game)))
}

// Export writes the player's newest saved traps game into dir as a three-file
// INI save. A different save that was there moves into a subfolder.
func (c Console) Export(ctx context.Context, keeper client.Server, dir string) error {
	game, err := newestTrapsSave(ctx, keeper)
	if err != nil {
		return err
	}
	previous, err := inisave.Write(dir, game)
	if err != nil {
		return text.NewPhrase("ini.not_exported", "reason", err)
	}
	err = c.print(text.NewPhrase("ini.exported", "game", describeSave(game), "path", dir))
	if err != nil || previous == "" {
		return err
	}
	return c.print(text.NewPhrase("ini.moved", "path", previous))
}

func newestTrapsSave(ctx context.Context, keeper client.Server) (*protocol.Frame, error) {
	saves, err := keeper.Saves(ctx)
	if err != nil {
		return nil, err
	}
	newest := slices.IndexFunc(saves, func(save protocol.SaveInfo) bool { return save.Mode == inisave.Mode })
	if newest < 0 {
		return nil, text.NewPhrase("ini.no_game")
	}
	return keeper.SavedGame(ctx, saves[newest].ID)
}

// describeSave takes a game that the INI save can hold, so one snake is alive.
func describeSave(game *protocol.Frame) text.Phrase {
	snake := game.Snakes[slices.IndexFunc(game.Snakes, func(s protocol.Snake) bool { return s.Alive })]
	return text.NewPhrase("ini.game", "score", snake.Score, "length", len(snake.Body), "traps", len(game.Traps))
}
