package bot

import "snake.example/snake/engine"

// oddsUnit is the score by which the odds of winning a duel grow e-fold.
const oddsUnit = 256

// duelWeights says what each trait is worth, in sixteenths of a point, with
// short snakes and with long ones. TestFitDuelWeights derives them.
func duelWeights() [2]traits {
	return [2]traits{
		{-22, -38, -2, -51, -116, 119, 245, 585, 1038, 66, -530, 134, 42, -145, -59, -58, 27, -4, -2, 813, 42, -1009},
		{144, 103, -21, -110, 293, 52, -268, 775, -153, -64, -131, 57, -38, 73, -74, 88, 115, -365, -79, 911, -55, -1964},
	}
}

// A duelJudge holds what stays the same in all positions of a small duel.
type duelJudge struct {
	budget               int
	weights              [2]traits
	floor, rim, hasRight bitboard
	dark                 bitboard // as on a chessboard
	width                uint
	// These are looked up by cell, which is faster than working them out.
	offCenter [bitboardCells]int32
	points    [bitboardCells]engine.Point
	single    [bitboardCells]bitboard
}

func (j *duelJudge) around(cells bitboard) bitboard {
	return cells.sideways(j.hasRight).or(cells.upAndDown(j.width))
}

func (s *search) setUpDuel(root *position) {
	j := &s.duel
	j.floor, j.rim, j.hasRight, j.dark = bitboard{}, bitboard{}, bitboard{}, bitboard{}
	j.width = uint(s.rules.Width)
	for c := range s.outside() {
		p, bit := s.pointAt(c), only(c)
		j.points[c], j.single[c] = p, bit
		right, bottom := s.rules.Width-1, s.rules.Height-1
		j.offCenter[c] = int32(max(2*p.X-right, right-2*p.X)+max(2*p.Y-bottom, bottom-2*p.Y)) / 2
		if s.freeAt[c] == 0 {
			j.floor = j.floor.or(bit)
		}
		if p.X == 0 || p.Y == 0 || p.X == right || p.Y == bottom {
			j.rim = j.rim.or(bit)
		}
		if p.X < right {
			j.hasRight = j.hasRight.or(bit)
		}
		if (p.X+p.Y)%2 == 0 {
			j.dark = j.dark.or(bit)
		}
		if s.food[c] {
			root.food = root.food.or(bit)
		}
		if s.trails[mine].latest[c]|s.trails[rival].latest[c] != 0 {
			root.bodies = root.bodies.or(bit)
		}
	}
}

func (s *search) judgeDuel(p *position) int32 {
	var edge traits
	s.compare(p, &edge)
	var early, late int32
	for i, amount := range &edge {
		early += amount * s.duel.weights[0][i]
		late += amount * s.duel.weights[1][i]
	}
	stage := p.stage()
	return (early*(lastStage-stage) + late*stage) / (lastStage * 16)
}

const lastStage = 64

// stage runs from 0 to lastStage as the snakes fill the board.
func (p *position) stage() int32 {
	return min(p.snakes[mine].length+p.snakes[rival].length, lastStage)
}
