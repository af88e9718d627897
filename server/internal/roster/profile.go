package roster

import (
	"cmp"
	"maps"

	"snake.example/snake/server/internal/rating"
)

// A Profile is what a person brings to a room from their earlier games. A guest's
// starts empty, and lasts for the visit.
type Profile struct {
	// Stored says that this is what the database holds for the person. Without it,
	// nothing that follows from the profile may be written back.
	Stored bool `json:"stored,omitempty"`
	// Rating is zero for someone new, and Rated counts the rounds behind it.
	Rating rating.Rating `json:"rating,omitzero"`
	Rated  int           `json:"rated,omitempty"`
	// Reported is the rating before the changes that no result holds yet, or zero.
	Reported rating.Rating `json:"reported,omitzero"`
	// Bests is by List. It is replaced when it changes, never edited.
	Bests   map[string]Best `json:"bests,omitempty"`
	DayBest DayBest         `json:"day_best,omitzero"`
}

// A Best is a person's best ranked game on one score list.
type Best struct {
	Merit int `json:"merit"`
	// Millis is the time to a win by points, or 0.
	Millis int `json:"millis,omitempty"`
}

// List names a score list.
func List(mode, speed, unit string) string { return mode + "/" + speed + "/" + unit }

// OnMap names a person's own list for one drawing of a map, and without a map is list itself.
func OnMap(list, name, layout string) string {
	if name == "" {
		return list
	}
	return list + "/" + name + "/" + layout
}

func (b Best) beats(other Best) bool {
	return b.Merit > other.Merit || b.Merit == other.Merit && b.Millis > 0 && (other.Millis == 0 || b.Millis < other.Millis)
}

// Current returns the person's rating.
func (p *Profile) Current() rating.Rating { return cmp.Or(p.Rating, rating.New()) }

func (p *Profile) shownRating() int {
	if p.Rated == 0 {
		return 0
	}
	return p.Rating.Shown()
}

// Rate gives the person their rating after a round.
func (p *Profile) Rate(after rating.Rating) {
	p.Reported, p.Rating = cmp.Or(p.Reported, p.Current()), after
	p.Rated++
}

// TakeChange returns the ratings that a result is to hold, or false if there has
// been no change since the last one.
func (p *Profile) TakeChange() (before, after rating.Rating, changed bool) {
	before, p.Reported = p.Reported, rating.Rating{}
	return before, p.Rating, before != rating.Rating{}
}

// Improve keeps a game if it is the person's best on that list, and says so.
func (p *Profile) Improve(list string, game Best) bool {
	if !game.beats(p.Bests[list]) {
		return false
	}
	bests := map[string]Best{}
	maps.Copy(bests, p.Bests)
	bests[list], p.Bests = game, bests
	return true
}
