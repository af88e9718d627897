package text

import "snake.example/snake/protocol"

// Mode returns a mode's title. A mode that only the server knows keeps its name.
func (l Language) Mode(name string) string {
	title, _ := l.mode(name)
	return title
}

// Rules tells how a mode goes, in a sentence or two.
func (l Language) Rules(name string) string {
	_, rules := l.mode(name)
	return rules
}

func (l Language) mode(name string) (title, rules string) {
	switch name {
	case "race":
		return l.Say("Race"), l.Say("Eat fastest. A crash halves your points, and you come back.")
	case "survival":
		return l.Say("Survival"), l.Say("Last one alive wins. After a while the edges close in.")
	case "tron":
		return l.Say("Tron"), l.Say("No food, and every trail stays. Last one alive wins.")
	case "arena":
		return l.Say("Arena"), l.Say("A huge board and no end. Drop in, and climb the top ten.")
	case "battlesnake":
		return l.Say("Battlesnake"), l.Say("Eat or starve, a move at a time. The longer head wins a clash.")
	case "classic":
		return l.Say("Classic"), l.Say("Start as a dot and grow a rainbow. Fill the board to win.")
	case "pond":
		return l.Say("Pond"), l.Say("Nothing kills here. Big food is worth more; grow to 500.")
	case "traps":
		return l.Say("Traps"), l.Say("Every two points add a deadly trap.")
	case "garden":
		return l.Say("Garden"), l.Say("A slow stroll for a long snake of stars.")
	}
	return name, ""
}

// Speed names a speed, or a bot's level.
func (l Language) Speed(speed protocol.Speed) string {
	switch speed {
	case protocol.Easy:
		return l.Say("Easy")
	case protocol.Normal, "":
		return l.Say("Normal")
	case protocol.Hard:
		return l.Say("Hard")
	}
	return string(speed)
}

// Map returns the title of a map; the empty name is the open board.
func (l Language) Map(name string) string {
	switch name {
	case "":
		return l.Say("No walls")
	case "cross":
		return l.Say("Cross")
	case "lanes":
		return l.Say("Lanes")
	case "pillars":
		return l.Say("Pillars")
	case "pinwheel":
		return l.Say("Pinwheel")
	case "ring":
		return l.Say("Ring")
	case "rooms":
		return l.Say("Chambers")
	}
	return name
}

// Phase says what a room is doing.
func (l Language) Phase(phase protocol.Phase) string {
	switch phase {
	case protocol.PhaseLobby:
		return l.Say("gathering")
	case protocol.PhasePaused:
		return l.Say("paused")
	case protocol.PhaseOver:
		return l.Say("results")
	}
	return l.Say("playing")
}

// Crash says what happened to a snake that is dead in f.
func (l Language) Crash(f *protocol.Frame, s *protocol.Snake) string {
	other := l.Say("a snake")
	if by := f.Snake(s.Death.By); by != nil {
		other = by.Name
	}
	switch s.Death.Cause {
	case protocol.CauseWall:
		return l.Say("%s hit the wall", s.Name)
	case protocol.CauseSelf:
		return l.Say("%s bit their own tail", s.Name)
	case protocol.CauseSnake:
		return l.Say("%s ran into %s", s.Name, other)
	case protocol.CauseHead:
		return l.Say("%s met %s head-on", s.Name, other)
	case protocol.CauseTrap:
		return l.Say("%s fell into a trap", s.Name)
	case protocol.CauseStarved:
		return l.Say("%s starved", s.Name)
	case protocol.CauseHazard:
		return l.Say("%s stayed in the hazard", s.Name)
	}
	return l.Say("%s crashed", s.Name)
}

// OwnCrash is Crash, said to the snake's own player.
func (l Language) OwnCrash(f *protocol.Frame, s *protocol.Snake) string {
	switch s.Death.Cause {
	case protocol.CauseWall:
		return l.Say("You hit the wall.")
	case protocol.CauseSelf:
		return l.Say("You bit your own tail.")
	case protocol.CauseTrap:
		return l.Say("You fell into a trap.")
	case protocol.CauseStarved:
		return l.Say("You starved.")
	case protocol.CauseHazard:
		return l.Say("You stayed in the hazard.")
	}
	return l.Crash(f, s)
}
