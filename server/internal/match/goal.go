package match

import (
	"time"

	"snake.example/snake/protocol"
)

// Status returns the part of a frame that follows from the rules alone.
func (r *Rules) Status() protocol.Status {
	s := &r.Settings
	return protocol.Status{
		Mode: r.Name, Speed: r.Speed, TickMS: r.TickMS, Lockstep: r.Lockstep,
		Width: s.Width, Height: s.Height, Wrap: s.Wrap, Map: r.Options.Map,
		Target: s.Target, TimeLimit: s.TimeLimit, HazardDamage: s.HazardDamage,
		MaxPlayers: r.MaxPlayers, Private: r.Options.Private, Goal: r.Goal(),
		Bots: r.Bots, BotLevel: r.Options.BotLevel, Fit: r.Options.Fit, Mix: r.Options.Mix, Teams: r.Teams,
		Day: r.Day.String(),
	}
}

// Goal states the rules that players must know. It reads only the settings, so
// it is true of any mode, speed and options.
func (r *Rules) Goal() protocol.Goal {
	s := &r.Settings
	goal := protocol.Goal{
		Kind: r.goalKind(), Unit: r.Unit(), Points: s.Target, Length: s.TargetLength, Seconds: r.seconds(s.TimeLimit),
		PointsPerTrap: s.PointsPerTrap, Hunger: s.Hunger, Trails: s.AlwaysGrow, Harmless: s.PassThrough,
		Course: r.Daily,
	}
	goal.Rise = r.rise()
	if s.ReturnAfter > 0 {
		goal.Returns, goal.CrashPercent = true, s.CrashPenalty
	}
	if s.BonusEvery > 0 {
		goal.Bonuses = protocol.Bonuses{GoldenPoints: s.GoldenPoints, GhostSeconds: r.seconds(s.GhostTicks)}
	}
	if s.CloseEvery > 0 {
		goal.EdgesSeconds, goal.EdgesTick, goal.EdgesEveryTicks = r.seconds(s.CloseAfter), s.CloseAfter, s.CloseEvery
	}
	return goal
}

func (r *Rules) goalKind() protocol.GoalKind {
	switch s := &r.Settings; {
	case s.LastAlive:
		return protocol.GoalOutlast
	case s.Target > 0:
		return protocol.GoalPoints
	case s.TargetLength > 0:
		return protocol.GoalLength
	case r.Endless:
		return protocol.GoalEndless
	}
	return protocol.GoalScore
}

// Unit is what a result's merit counts.
func (r *Rules) Unit() protocol.Unit {
	switch {
	case !r.Settings.LastAlive:
		return protocol.UnitPoints
	case r.Lockstep:
		return protocol.UnitTicks
	}
	return protocol.UnitSeconds
}

func (r *Rules) seconds(ticks int) int { return int(time.Duration(ticks) * r.Period() / time.Second) }
