package e2e

import (
	"testing"

	"snake.example/snake/protocol"
)

func TestAnEveningThatCannotBePlayedIsRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	for fields, cause := range map[string]string{
		`"mode":"arena","options":{"rounds":3}`:                        "never ends",
		`"mode":"arena","options":{"teams":2}`:                         "never ends",
		`"options":{"teams":4,"max_players":3}`:                        "too few players for 4 teams",
		`"options":{"teams":1}`:                                        "from 2 to 4",
		`"options":{"rounds":26}`:                                      "from 1 to 25",
		`"options":{"rounds":0}`:                                       "from 1 to 25",
		`"color":32`:                                                   "from 0 to 31",
		`"options":{"width":5,"height":5,"fit":true,"max_players":32}`: "too small",
	} {
		expectRefusal(t, s.site, "den", `"name":"ada",`+fields, protocol.CodeBadOption, cause)
	}
}

func TestARoomThatOnlyItsScreenStayedInIsMadeAnewNextWeek(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	screen := s.Join("friday", `"name":"screen","watch":true`)
	leave := func(p *player) {
		p.Send(`{"type":"leave"}`)
		p.AwaitClose()
	}
	leave(s.Join("friday", `"name":"ada","mode":"tron","options":{"fit":true,"rounds":3}`))
	passerBy := s.Join("friday", `"name":"lin","mode":"pond"`)
	if passerBy.Frame.Mode != "tron" {
		t.Errorf("someone who only joined has changed the mode to %s", passerBy.Frame.Mode)
	}
	leave(passerBy)
	s.Join("friday", `"name":"ada","options":{"fit":true,"rounds":5}`)
	screen.AwaitFrame("the new series", func(f *protocol.Frame) bool { return f.Mode == "race" && f.Series != nil && f.Series.Rounds == 5 })
}

func TestAHostWhoComesAfterTheScreensFirstGuestsSetsTheEveningUp(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.Join("friday", `"name":"screen","watch":true`)
	s.Join("friday", `"name":"early","options":{"fit":true}`)
	ada := s.Join("friday", `"name":"ada","intent":"new","options":{"fit":true,"rounds":5}`)
	if ada.Frame.Series == nil || ada.Frame.Host != ada.You {
		t.Fatalf("she is snake %d in %+v", ada.You, ada.Frame)
	}
	s.Join("plain", `"name":"lin"`)
	for _, room := range []string{"friday", "plain"} {
		if eve := s.Join(room, `"name":"eve","options":{"teams":2}`); eve.Frame.Teams > 0 || eve.Frame.Host == eve.You {
			t.Errorf("eve has taken over %s", room)
		}
	}
}

func TestQuickMatchBringsTogetherClientsWithAndWithoutFit(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	duel := s.Join("duel", `"name":"kai","options":{"fit":true,"max_players":2}`)
	fitted := s.Join("", `"name":"ada","options":{"fit":true,"max_players":32}`)
	if plain := s.Join("", `"name":"lin"`); plain.Room != fitted.Room || plain.Room == duel.Room || !plain.Frame.Ranked {
		t.Errorf("they are in %s and %s, ranked: %t", fitted.Room, plain.Room, plain.Frame.Ranked)
	}
}
