package tournament

import (
	"fmt"
	"time"
)

// Words is a language for the log and the table.
type Words interface {
	// Progress follows the bar. The time left is 0 unless it is known.
	Progress(done, total int, left time.Duration) string
	// Fault makes a line of what a Seat's Report was told.
	Fault(game, tick int, name, fault string) string
	// Headings names the columns of Table.String.
	Headings() []string
}

type english struct{}

func (english) Progress(done, total int, left time.Duration) string {
	if left == 0 {
		return fmt.Sprintf("%d/%d games", done, total)
	}
	return fmt.Sprintf("%d/%d games, %v left", done, total, left)
}

func (english) Fault(game, tick int, name, fault string) string {
	return fmt.Sprintf("Game %d, tick %d: %s %s.", game, tick, name, fault)
}

func (english) Headings() []string {
	return []string{"Bot", "Games", "Wins", "Draws", "Win rate", "95% interval", "Score", "Timeouts", "Crashes", "Bad", "Rating", "+/-", "Place", "Survival"}
}
