package main

import (
	"context"
	"fmt"
	"slices"

	"snake.example/snake/client"
	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/snake-client/internal/inisave"
	"snake.example/snake/cmd/snake-client/internal/phrase"
	"snake.example/snake/protocol"
)

type importCommand struct {
	Dir     string `arg:"" type:"path" help:"Folder that holds snake.ini, food.ini and trap.ini."`
	Address string `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"Server to keep the save on, instead of this computer."`
}

func (c *importCommand) Run(ctx context.Context, g *globals) error {
	return g.withRecords(ctx, c.Address, func(keeper client.Server, language tui.Language) error {
		game, err := inisave.Read(c.Dir)
		if err != nil {
			return err
		}
		if _, err := keeper.ImportSave(ctx, game); err != nil {
			return err
		}
		return say(language, phrase.New("Imported a traps game (%s). Play it from Continue.",
			"已导入一局陷阱游戏（%s）。请从“继续”进入。", describeSave(game)))
	})
}

type exportCommand struct {
	Dir     string `arg:"" type:"path" help:"Folder to write snake.ini, food.ini and trap.ini to. A save that is there moves into a subfolder."`
	Address string `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"Server that keeps the save, instead of this computer."`
}

func (c *exportCommand) Run(ctx context.Context, g *globals) error {
	return g.withRecords(ctx, c.Address, func(keeper client.Server, language tui.Language) error {
		game, err := newestTrapsSave(ctx, keeper)
		if err != nil {
			return err
		}
		previous, err := inisave.Write(c.Dir, game)
		if err != nil {
			return phrase.New("nothing was exported: %s", "没有导出任何内容：%s", err)
		}
		done := phrase.New("Exported the newest traps game (%s) to %s.", "已将最新的陷阱游戏（%s）导出到 %s。", describeSave(game), c.Dir)
		if previous != "" {
			done = phrase.New("%s\nThe save that was there is now in %s.", "%s\n原有的存档已移到 %s。", done, previous)
		}
		return say(language, done)
	})
}

func newestTrapsSave(ctx context.Context, keeper client.Server) (*protocol.Frame, error) {
	saves, err := keeper.Saves(ctx)
	if err != nil {
		return nil, err
	}
	newest := slices.IndexFunc(saves, func(save protocol.SaveInfo) bool { return save.Mode == inisave.Mode })
	if newest < 0 {
		return nil, phrase.New("there is no saved traps game to export: play with --mode traps, and press Q to save",
			"没有可导出的陷阱游戏存档：请用 --mode traps 开始游戏，再按 Q 保存")
	}
	return keeper.SavedGame(ctx, saves[newest].ID)
}

// describeSave takes a game that the INI save can hold, so one snake is alive.
func describeSave(game *protocol.Frame) phrase.Phrase {
	snake := game.Snakes[slices.IndexFunc(game.Snakes, func(s protocol.Snake) bool { return s.Alive })]
	return phrase.New("score %d, length %d, traps %d", "得分 %d，长度 %d，陷阱 %d", snake.Score, len(snake.Body), len(game.Traps))
}

func say(language tui.Language, words phrase.Phrase) error {
	_, err := fmt.Println(words.In(string(language)))
	return err
}
