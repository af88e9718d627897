package client

import "snake.example/snake/protocol"

// A server may be anybody's, so its text is cleaned before a terminal sees it.
const (
	maxWordRunes = 2 * protocol.MaxRoomRunes
	maxLineRunes = 1000
)

func cleanLine(text string) string { return protocol.CleanText(text, maxLineRunes) }

func cleanWord[T ~string](word *T) { *word = T(protocol.CleanText(string(*word), maxWordRunes)) }

func cleanWords(words ...*string) {
	for _, word := range words {
		cleanWord(word)
	}
}

func cleanMessage(m protocol.Message) {
	switch m := m.(type) {
	case *protocol.Frame:
		cleanWords(&m.Mode, &m.Map, &m.Layout, &m.Replay, &m.Game, &m.Day)
		cleanWord(&m.Phase)
		cleanWord(&m.Speed)
		for i := range m.Snakes {
			m.Snakes[i].Name = protocol.CleanName(m.Snakes[i].Name)
			cleanWord(&m.Snakes[i].Dir)
		}
		cleanCauses(m)
		cleanWord(&m.Unranked)
		cleanGoal(&m.Goal)
		for i := range m.Results {
			m.Results[i].Name = protocol.CleanName(m.Results[i].Name)
			cleanWord(&m.Results[i].Death.Cause)
		}
	case *protocol.Audience:
		cleanPeople(m.Watchers)
		cleanPeople(m.Banned)
	case *protocol.Joined:
		cleanWord(&m.Room)
		m.Invite = protocol.Invitation{
			URL: cleanLine(m.Invite.URL), Command: cleanLine(m.Invite.Command), SSH: cleanLine(m.Invite.SSH), TV: cleanLine(m.Invite.TV),
		}
	case *protocol.Chat:
		m.Name, m.Text = protocol.CleanName(m.Name), protocol.CleanText(m.Text, protocol.MaxChatRunes)
	case *protocol.Saved:
		cleanWord(&m.ID)
	case *protocol.Error:
		cleanWord(&m.Code)
		cleanWord(&m.Reason)
		m.Message = cleanLine(m.Message)
	}
}

func cleanGoal(goal *protocol.Goal) {
	cleanWord(&goal.Kind)
	cleanWord(&goal.Unit)
}

func cleanPeople(people []protocol.Person) {
	for i := range people {
		people[i].Name = protocol.CleanName(people[i].Name)
	}
}

// cleanCauses covers the only text that a step can bring.
func cleanCauses(f *protocol.Frame) {
	for i := range f.Snakes {
		cleanWord(&f.Snakes[i].Death.Cause)
	}
}
