package animation

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"time"

	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// The layout, in pixels.
const (
	margin       = 16
	headerHeight = 44
	panelWidth   = 170
	rowHeight    = 40
	// A board gets the largest cells that fit, in a space no smaller than the least.
	maxCellSide                   = 18
	maxBoardWidth, maxBoardHeight = 780, 520
	minBoardWidth, minBoardHeight = 320, 320
)

// A scene composes the pictures of one animation.
type scene struct {
	canvas
	script  Script
	letters *letters
	stage   image.Rectangle // the space for the board
}

func newScene(first *protocol.Frame, script Script) *scene {
	side := min(maxBoardWidth/first.Width, maxBoardHeight/first.Height, max(maxCellSide, minBoardHeight/first.Height))
	stage := image.Rect(0, 0, max(side*first.Width, minBoardWidth), max(side*first.Height, minBoardHeight)).Add(image.Pt(margin, headerHeight))
	whole := image.Rect(0, 0, stage.Max.X+margin+panelWidth+margin, stage.Max.Y+margin)
	picture := image.NewPaletted(whole, newPalette(palette.Get().Look(first.Mode)))
	letters := newLetters(script.FontDirs)
	if !letters.spell(script.Language.Name()) {
		script.Language = text.English
	}
	return &scene{canvas: canvas{Paletted: picture}, script: script, letters: letters, stage: stage}
}

// draw returns a picture that is valid until the next.
func (s *scene) draw(frame *protocol.Frame, at time.Duration) *image.Paletted {
	frame = s.letters.legible(frame, s.script.Language)
	s.fill(s.Rect, page)
	side := min(s.stage.Dx()/frame.Width, s.stage.Dy()/frame.Height)
	spare := s.stage.Size().Sub(image.Pt(frame.Width, frame.Height).Mul(side))
	board{canvas: &s.canvas, frame: frame, origin: s.stage.Min.Add(spare.Div(2)), side: side}.draw()
	s.drawHeader(frame, at)
	s.drawStandings(frame)
	if frame.Phase == protocol.PhaseOver {
		s.drawVerdict(frame)
	}
	return s.Paletted
}

func (s *scene) drawHeader(frame *protocol.Frame, at time.Duration) {
	const baseline = 28
	x := s.write("SNAKE", margin, baseline, leaf) + margin
	s.write(s.letters.fit(title(s.script.Language, frame), s.stage.Max.X-x), x, baseline, quiet)
	clock := fmt.Sprintf("%d:%02d", int(at.Minutes()), int(at.Seconds())%60)
	s.write(clock, s.Rect.Max.X-margin-s.letters.width(clock), baseline, quiet)
}

// title names the mode and, where the recording states them, the round and the goal.
func title(language text.Language, frame *protocol.Frame) string {
	title := language.Mode(frame.Mode)
	for _, detail := range [...]string{language.SeriesProgress(frame), language.RoomGoal(frame.Status)} {
		if detail != "" {
			title = language.Say("gif.title", "mode", title, "goal", detail)
		}
	}
	return title
}

// contenders are the rows of the standings: the teams, where there are any. A team
// has the id of a member who is alive, or else of its best, and its best's time.
func contenders(language text.Language, frame *protocol.Frame) []protocol.Result {
	teams := standings.Teams(frame)
	if teams == nil {
		return standings.Of(frame)
	}
	rows := make([]protocol.Result, len(teams))
	for i, team := range teams {
		rows[i] = protocol.Result{ID: team.Members[0].ID, Name: language.Team(team.Number), Color: team.Number - 1, Place: team.Place, Score: team.Score}
		for _, member := range team.Members {
			if snake := frame.Snake(member.ID); snake != nil && snake.Alive {
				rows[i].ID = member.ID
			}
			rows[i].Merit = max(rows[i].Merit, member.Merit)
		}
		if frame.Goal.Unit == protocol.UnitPoints {
			rows[i].Merit = team.Score
		}
	}
	return rows
}

func (s *scene) drawStandings(frame *protocol.Frame) {
	const maxRows, placeWidth = 10, 24
	rows, fullBar := contenders(s.script.Language, frame), max(frame.Target, 1)
	// Points are shown until the results say what the round is ranked by.
	shown := func(row protocol.Result) (int, protocol.Unit) {
		if len(frame.Results) > 0 {
			return row.Merit, frame.Goal.Unit
		}
		return row.Score, protocol.UnitPoints
	}
	for _, row := range rows {
		value, _ := shown(row)
		fullBar = max(fullBar, value)
	}
	left, right := s.stage.Max.X+margin, s.Rect.Max.X-margin
	for i, row := range rows[:min(len(rows), s.stage.Dy()/rowHeight, maxRows)] {
		baseline, color, nameLeft := s.stage.Min.Y+i*rowHeight+16, white, left
		if slices.Contains(frame.Winners, row.ID) {
			color = gold
		} else if snake := frame.Snake(row.ID); snake == nil || !snake.Alive {
			color = quiet
		}
		if row.Place > 0 {
			s.write(strconv.Itoa(row.Place), left, baseline, quiet)
			nameLeft += placeWidth
		}
		value, unit := shown(row)
		score := s.script.Language.Merit(value, unit)
		scoreLeft := right - s.letters.width(score)
		s.write(score, scoreLeft, baseline, color)
		s.write(s.letters.fit(row.Name, scoreLeft-nameLeft-8), nameLeft, baseline, color)

		const radius = 3
		start, length := point{float64(left + radius), float64(baseline + 11)}, float64(panelWidth-2*radius)
		progress := float64(max(value, 0)) / float64(fullBar)
		s.stroke(start, start.plus(length, 0), radius, checker)
		s.stroke(start, start.plus(max(length*progress, 2*radius), 0), radius, skin(frame, row.Color))
		s.stroke(start.plus(2*radius, 0), start.plus(2*radius, 0), radius, band(frame, row.Color))
	}
}

func verdict(language text.Language, frame *protocol.Frame) string {
	winners := standings.Winners(frame, language.Team)
	switch len(winners) {
	case 0:
		return language.Say("result.game_over")
	case 1:
		return language.Say("result.winner", "name", winners[0])
	}
	return language.Say("result.tie", "names", language.List(winners))
}

func (s *scene) drawVerdict(frame *protocol.Frame) {
	words := s.letters.fit(verdict(s.script.Language, frame), s.stage.Dx()-6*margin)
	middle, half := s.stage.Min.Add(s.stage.Max).Div(2), s.letters.width(words)/2
	centre, reach := point{float64(middle.X), float64(middle.Y)}, float64(half+8)
	s.stroke(centre.plus(-reach, 0), centre.plus(reach, 0), 24, gold)
	s.stroke(centre.plus(-reach, 0), centre.plus(reach, 0), 22, page)
	s.write(words, middle.X-half, middle.Y+5, gold)
}

// write returns where the text ends.
func (s *scene) write(words string, x, baseline int, with ink) int {
	for _, r := range words {
		glyph := s.letters.Glyph(r)
		for row := glyph.Rect.Min.Y; row < glyph.Rect.Max.Y; row++ {
			for column := glyph.Rect.Min.X; column < glyph.Rect.Max.X; column++ {
				s.paint(x+column, baseline+row, with, float64(glyph.AlphaAt(column, row).A)/0xff)
			}
		}
		x += glyph.Advance
	}
	return x
}
