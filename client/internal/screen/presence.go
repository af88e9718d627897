package screen

import (
	"slices"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/protocol"
)

// A presence is the player's part in a room at one moment.
type presence struct {
	view client.View
	// you is the player's snake, or 0 while they watch.
	you int
	// partner is the snake of a second player at the keyboard, or 0.
	partner int
}

// ours reports whether a snake is steered from this keyboard.
func (p *presence) ours(id int) bool { return id != 0 && (id == p.you || id == p.partner) }

// either reports whether something holds for a snake that is steered from this keyboard.
func (p *presence) either(holds func(protocol.Snake) bool) bool {
	return slices.ContainsFunc(p.view.Frame.Snakes, func(s protocol.Snake) bool { return p.ours(s.ID) && holds(s) })
}

func (p *presence) own() *protocol.Snake { return p.view.Frame.Snake(p.you) }

// between reports whether no round is running.
func (p *presence) between() bool {
	return p.view.Frame.Phase == protocol.PhaseLobby || p.view.Frame.Phase == protocol.PhaseOver
}

// playing reports whether the player has a part in a running round.
func (p *presence) playing() bool { return !p.between() && p.own() != nil && !p.own().Benched }

// joinedSeat reports whether a seat was joined, rather than filled by the server's own bot.
func joinedSeat(s protocol.Snake) bool { return !s.Bot || s.Program }

// alone reports whether the player is the only one seated, but for the server's bots.
func (p *presence) alone() bool {
	return p.you != 0 && !slices.ContainsFunc(p.view.Frame.Snakes, func(s protocol.Snake) bool { return joinedSeat(s) && s.ID != p.you })
}

// undisturbed is alone, but for a second player at the keyboard.
func (p *presence) undisturbed() bool {
	return p.you != 0 && !slices.ContainsFunc(p.view.Frame.Snakes, func(s protocol.Snake) bool { return joinedSeat(s) && !p.ours(s.ID) })
}

// pausesForMenus reports whether the game stops while something covers it.
func (p *presence) pausesForMenus() bool { return p.alone() || p.undisturbed() && p.view.Frame.Private }

// betweenRounds reports whether a series waits for its next round.
func (p *presence) betweenRounds() bool {
	series := p.view.Frame.Series
	return p.between() && series != nil && series.Played > 0 && len(series.Champions) == 0
}

// lateEntry reports whether someone who sits a round out may still join in.
func (p *presence) lateEntry() bool { return !eveningOf(p.view.Frame).planned() }

// solitaire reports whether the round was one snake's, with nobody to wait for.
func (p *presence) solitaire() bool {
	if len(p.view.Frame.Snakes) != 1 || p.view.Frame.Series != nil {
		return false
	}
	played := standings.Of(p.view.Frame)
	return len(played) == 1 && played[0].ID == p.you && p.own() != nil
}

func (p *presence) hosts() bool { return p.ours(p.view.Frame.Host) }

// seatFree reports whether a watcher could become a player.
func (p *presence) seatFree() bool {
	f, taken := p.view.Frame, 0
	for _, s := range f.Snakes {
		if joinedSeat(s) {
			taken++
		}
	}
	return p.you == 0 && !f.Locked && taken < f.MaxPlayers
}

func (p *presence) mayPause() bool {
	f := p.view.Frame
	return f.Phase != protocol.PhaseWaiting &&
		(p.alone() || f.Private && p.hosts() || !f.Private && p.you != 0 && f.Phase == protocol.PhasePaused)
}
