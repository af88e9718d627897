// Package rating estimates how well people play from their places, and chooses
// rivals to suit them.
package rating

import (
	"cmp"
	"math"

	"snake.example/snake/engine/bot"
	"snake.example/snake/server/internal/rival"
)

// A Rating is a belief about someone's strength, counted in rival levels.
type Rating struct {
	Mu    float64 `json:"mu"`    // the best guess
	Sigma float64 `json:"sigma"` // its standard deviation
}

const (
	// Someone new is probably a beginner, but may be anyone: three wins in a row
	// take them to the top level.
	newMu, newSigma = 4.0, 5.0
	// A bot's strength is known, but differs a little from mode to mode.
	botSigma = 0.5
)

// New returns the rating of someone who has not played yet.
func New() Rating { return Rating{newMu, newSigma} }

// OfLevel returns the fixed rating of a rival.
func OfLevel(level int) Rating { return Rating{float64(nearestLevel(float64(level))), botSigma} }

// OfBot returns the fixed rating of a built-in bot.
func OfBot(l bot.Level) Rating {
	switch l {
	case bot.Easy:
		return Rating{8, botSigma}
	case bot.Hard:
		return Rating{14, botSigma}
	}
	return Rating{13, botSigma}
}

// Shown returns the number that players see, which is 100 for each level above a
// floor of 1000: a bad start should not look like nothing at all. It leaves Sigma
// out, or else it could rise after a last place. The zero Rating gives 0, which
// on the wire means unrated.
func (r Rating) Shown() int {
	if r == (Rating{}) {
		return 0
	}
	return 1000 + int(math.Round(100*max(r.Mu, 0)))
}

// Level returns the rival level of about that strength.
func (r Rating) Level() int { return nearestLevel(r.Mu) }

func nearestLevel(mu float64) int { return max(1, min(int(math.Round(mu)), rival.Levels)) }

// Merge returns the rating of someone who has played under two, either of which
// may be zero. The better known one counts for more, and the result is known as
// well as that one.
func Merge(a, b Rating) Rating {
	if a == (Rating{}) || b == (Rating{}) {
		return cmp.Or(a, b)
	}
	weight := b.Sigma * b.Sigma / (a.Sigma*a.Sigma + b.Sigma*b.Sigma)
	return Rating{weight*a.Mu + (1-weight)*b.Mu, min(a.Sigma, b.Sigma)}
}
