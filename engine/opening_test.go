package engine

import (
	"slices"
	"testing"
)

func diagonalFood(g *Game, head Point) (pieces []Point) {
	for _, f := range g.Food() {
		if abs(f.At.X-head.X) == 1 && abs(f.At.Y-head.Y) == 1 {
			pieces = append(pieces, f.At)
		}
	}
	return pieces
}

func TestTheOfficialOpening(t *testing.T) {
	meals := map[Point][]Point{
		{1, 1}: {{0, 2}, {2, 0}}, {9, 1}: {{8, 0}, {10, 2}}, {9, 9}: {{10, 8}, {8, 10}}, {1, 9}: {{0, 8}, {2, 10}},
		{5, 1}: {{4, 0}, {6, 0}}, {9, 5}: {{10, 4}, {10, 6}}, {5, 9}: {{4, 10}, {6, 10}}, {1, 5}: {{0, 4}, {0, 6}},
	}
	for _, mode := range []string{"battlesnake", "wrapped", "constrictor"} {
		for snakes := 1; snakes <= 8; snakes++ {
			firstSeat, served := map[Point]bool{}, map[Point]bool{}
			for seed := range uint64(150) {
				g, onCorners := started(t, preset(mode), seed, snakes), 0
				for _, s := range g.Snakes() {
					head := s.At(0)
					if meals[head] == nil || g.Cell(head).Segments() != 3 {
						t.Fatalf("%s: a snake starts on %v of%v", mode, head, draw(g))
					}
					if head.X != 5 && head.Y != 5 {
						onCorners++
					}
					if own := diagonalFood(g, head); mode != "constrictor" && (len(own) != 1 || !slices.Contains(meals[head], own[0])) {
						t.Fatalf("%s: the snake on %v has the food %v", mode, head, own)
					}
				}
				expect(t, "snakes in the set that was drawn", max(onCorners, snakes-onCorners), min(snakes, 4))
				expect(t, "food in the centre", g.Cell(Point{5, 5}).Food(), mode != "constrictor")
				firstSeat[g.Snake(1).At(0)] = true
				for _, f := range g.Food() {
					served[f.At] = true
				}
			}
			expect(t, "places that the first seat had", len(firstSeat), 8)
			expect(t, "cells that had food", len(served), map[bool]int{true: 17}[mode != "constrictor"])
		}
	}
}

func TestOnOtherBoardsEverySnakesFirstMealIsTwoMovesAway(t *testing.T) {
	var boards []Settings
	for _, size := range [][2]int{{7, 7}, {19, 19}, {12, 12}, {30, 20}, {11, 15}} {
		s := preset("battlesnake")
		s.Width, s.Height = size[0], size[1]
		boards = append(boards, s)
	}
	for _, m := range Maps() {
		boards = append(boards, preset("battlesnake").WithMap(m))
	}
	for _, s := range boards {
		for snakes := 2; snakes <= 8; snakes++ {
			g := started(t, s, uint64(snakes), snakes)
			for _, snake := range g.Snakes() {
				if len(diagonalFood(g, snake.At(0))) == 0 || len(g.Food()) < snakes {
					t.Fatalf("snake %d has no food of its own on%v", snake.ID(), draw(g))
				}
			}
		}
	}
}

func TestNobodyIsServedWhereOneSnakeHasNoRoomForFood(t *testing.T) {
	s := preset("battlesnake")
	s.Starts, s.Walls = []Start{{Point{0, 0}, Right}, {Point{7, 7}, Left}}, []Point{{1, 1}}
	s.MinFood = 0
	for seed := range uint64(8) {
		expect(t, "food", len(started(t, s, seed, 2).Food()), 0)
	}
}

func TestEveryModeIsFoundByNameButTheVariantsAreNotListed(t *testing.T) {
	for _, name := range ModeNames() {
		mode, _ := ModeNamed(name)
		listed := slices.ContainsFunc(Modes(), func(m Mode) bool { return m.Name == name })
		expect(t, "name", mode.Name, name)
		expect(t, name+" is marked as unlisted", mode.Unlisted, !listed)
		expect(t, name+" is listed", listed, name != "wrapped" && name != "constrictor" && name != "daily")
	}
	expect(t, "names", len(ModeNames()), len(Modes())+3)
}
