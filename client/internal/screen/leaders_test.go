package screen

import (
	"context"
	"testing"
	"time"

	"snake.example/snake/client"
)

func leaderUses() []use {
	table, linking := fromMenu("5 t"), fromMenu("7 down enter")
	return []use{
		{"scores/leaders", fromMenu("5"), "t", "T leaders", shows("Whole server")},
		{"leaders/period", table, "left", "←", asks("/leaders", "period=day")},
		{"leaders/room", table, "r", "R room", shows("or link")},
		{"leaders/csv", table, "c", "C copy CSV", copies("name,rating,wins,games\n小明,1520,4,5\nada,1432,1,5\nguest,0,0,2\n")},
		{"leaders/back", table, "esc", "Esc back", shows("My games")},

		{"settings/devices", fromMenu("7"), "", "Other devices", shows("Show a code")},
		{"devices/show", linking, "", "Show a code", shows("K7M-20X-Q1V")},
		{"devices/enter", linking, "", "Enter a code", shows("Type the code")},
		{"devices/server", step(atHome).then(linking), "o", "O other server", hides("other.example")},
		{"devices/back", linking, "esc", "Esc back", shows("Reset the keys")},
		{"code/close", linking.and("enter"), "esc", "Enter close", hides("K7M-20X-Q1V")},
	}
}

func TestTheLeadersOfAPrivateRoomDoNotShowItsEnding(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		const room = "den--abcdefghijklmnop"
		openLeaders(d.App, client.Server{Dial: d.dial}, room)
		if !shows("den").and(hides("abcdef")).and(asks("room=" + room))(d) {
			t.Error(d.look())
		}
	})
}

func TestAShownCodeCountsDownAndGoes(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		fromMenu("7 down enter enter")(d)
		time.Sleep(4 * time.Minute)
		d.sees("1:00")
		if time.Sleep(time.Minute); !shows("expired").and(hides("K7M"))(d) {
			t.Error(d.look())
		}
	})
}

func TestAGuestWhoEntersACodeIsThatPersonForTheVisit(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.Solo = func(context.Context) (client.Server, error) { return client.Server{Dial: d.dial}, nil }
		d.Nearby = d.Solo
		fromMenu("7 down enter down enter k enter")(d)
		d.sees("You are now Robin")
		d.press("enter", "esc", "5")
		d.sees("Your rating")
	})
}
