package text

import "snake.example/snake/protocol"

// Team names a team, counted from 1, by its colour.
func (l Language) Team(number int) string {
	names := [protocol.MaxTeams]string{"team.name_1", "team.name_2", "team.name_3", "team.name_4"}
	return l.Say(names[min(max(number, 1), len(names))-1])
}

// Teams names a choice of teams, where 0 is none.
func (l Language) Teams(count int) string {
	if count == 0 {
		return l.Say("team.none")
	}
	return l.Say("team.count", "count", count)
}

// RoomGoal is the Goal of a room, which may play in teams.
func (l Language) RoomGoal(status protocol.Status) string {
	switch {
	case status.Teams > 0 && status.Goal.Kind == protocol.GoalPoints:
		return l.Say("team.first_to", "target", status.Goal.Points)
	case status.Teams > 0 && status.Goal.Kind == protocol.GoalOutlast:
		return l.Say("team.last_alive")
	}
	return l.Goal(status.Goal)
}

// RoomRules is the GoalRules of a room, which may play in teams.
func (l Language) RoomRules(status protocol.Status) string {
	if status.Teams > 0 {
		return l.Sentences(l.Say("team.mates_pass"), l.GoalRules(status.Goal))
	}
	return l.GoalRules(status.Goal)
}
