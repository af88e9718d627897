package animation

import (
	"cmp"
	"slices"
	"testing"

	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// seatsInPanel reads the order of the standings off a picture, by their bars' colours.
func seatsInPanel(frame *protocol.Frame) (seats []int) {
	s := newScene(frame, Script{Language: text.English})
	picture := s.draw(frame, 0)
	for y := s.stage.Min.Y + 27; y < s.stage.Max.Y; y += rowHeight {
		bar := picture.At(s.stage.Max.X+margin+4, y)
		if seat := slices.IndexFunc(palette.Get().Seats, func(seat palette.Seat) bool { return seat.Color == bar }); seat >= 0 {
			seats = append(seats, seat)
		}
	}
	return seats
}

// survival has three snakes, of which the first has the most points.
func survival(places ...int) *protocol.Frame {
	frame := &protocol.Frame{Status: protocol.Status{Mode: "survival", Width: 30, Height: 20}}
	for i, name := range []string{"ada", "bob", "cy"} {
		frame.Snakes = append(frame.Snakes, protocol.Snake{Seat: protocol.Seat{ID: i + 1, Name: name, Color: i}, Score: []int{9, 1, 5}[i], Place: places[i]})
	}
	return frame
}

func TestThePanelFollowsTheServersPlacesAndNotThePoints(t *testing.T) {
	if got := seatsInPanel(survival(3, 1, 1)); !slices.Equal(got, []int{1, 2, 0}) {
		t.Errorf("the order is %v", got)
	}
}

func TestWithoutPlacesTheSeatsKeepTheirOrderBehindTheWinner(t *testing.T) {
	frame := survival(0, 0, 0)
	if got := seatsInPanel(frame); !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("in play the order is %v", got)
	}
	frame.Phase, frame.Winners = protocol.PhaseOver, []int{3}
	if got := seatsInPanel(frame); !slices.Equal(got, []int{2, 0, 1}) {
		t.Errorf("at the end the order is %v", got)
	}
}

func TestAWinnerWhoHasLeftStaysFirst(t *testing.T) {
	frame := survival(3, 1, 2)
	frame.Phase, frame.Winners, frame.Snakes = protocol.PhaseOver, []int{2}, frame.Snakes[:1]
	frame.Results = []protocol.Result{{ID: 2, Name: "bob", Color: 1, Place: 1}, {ID: 3, Color: 2, Place: 2}, {ID: 1, Place: 3}}
	if got, said := seatsInPanel(frame), verdict(text.English, frame); !slices.Equal(got, []int{1, 2, 0}) || said != "bob wins!" {
		t.Errorf("the order is %v, and the verdict %q", got, said)
	}
}

func TestTheTitleStatesOnlyTheGoalThatTheFrameDoes(t *testing.T) {
	for goal, want := range map[protocol.Goal]string{
		{}: "Race", {Kind: protocol.GoalPoints, Points: 7}: "Race · first to 7", {Kind: protocol.GoalOutlast}: "Race · last one alive",
	} {
		if got := title(text.English, &protocol.Frame{Status: protocol.Status{Mode: "race", Goal: goal}}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryInkFitsTheFilesColourTable(t *testing.T) {
	frame, colors := survival(1, 2, 3), newPalette(palette.Get().Look("pond"))
	if len(colors) != paletteSize {
		t.Errorf("there are %d colours", len(colors))
	}
	for i, seat := range palette.Get().Seats {
		if body, band := colors[skin(frame, i)], colors[band(frame, i)]; body != seat.Color || band != *cmp.Or(seat.Band, &seat.Color) {
			t.Errorf("seat %d is %v with bands of %v", i, body, band)
		}
	}
}

func TestAKindOfFoodHasThePalettesColourAndAnUnknownOneIsAnApple(t *testing.T) {
	plum := palette.Color{R: 0xaf, B: 0xff}
	palette.Get().Foods["plum"] = palette.Food{Color: plum}
	defer delete(palette.Get().Foods, "plum")
	for kind, want := range map[string]palette.Color{"plum": plum, "unheard of": palette.Get().Board.Food} {
		frame := survival(1, 2, 3)
		frame.Food = []protocol.Food{{X: 3, Y: 3, Size: 1, Kind: kind}}
		picture := newScene(frame, Script{Language: text.English}).draw(frame, 0)
		if !slices.ContainsFunc(picture.Pix, func(i uint8) bool { return picture.Palette[i] == want }) {
			t.Errorf("%s is not drawn in %v", kind, want)
		}
	}
}

func TestARoundOfTeamsInASeriesIsToldByTeam(t *testing.T) {
	frame := survival(2, 1, 2)
	frame.Phase, frame.Teams, frame.Goal.Kind, frame.Series = protocol.PhasePlaying, 2, protocol.GoalOutlast, &protocol.Series{Rounds: 5, Played: 1}
	frame.Snakes[0].Team, frame.Snakes[1].Team, frame.Snakes[2].Team, frame.Winners = 1, 2, 1, []int{2}
	if got := title(text.English, frame); got != "Survival · Round 2 of 5 · last team alive" {
		t.Errorf("the title is %q", got)
	}
	rows := contenders(text.English, frame)
	if got, said := seatsInPanel(frame), verdict(text.English, frame); !slices.Equal(got, []int{1, 0}) || rows[1].Score != 14 || said != "Team Gold wins!" {
		t.Errorf("the order is %v, the rows %+v, and the verdict %q", got, rows, said)
	}
}
