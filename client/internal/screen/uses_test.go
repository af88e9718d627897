package screen

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/protocol"
)

func keys(typed string) step { return func(d *desk) { d.press(strings.Fields(typed)...) } }

func fromMenu(typed string) step { return keys("enter " + typed) }

func (s step) then(next step) step { return func(d *desk) { s(d); next(d) } }

func (s step) and(typed string) step { return s.then(keys(typed)) }

// seated shows frames, and lets a round's last look pass.
func seated(frames ...*protocol.Frame) step {
	return func(d *desk) {
		d.show(frames...)
		d.seat.audience = protocol.Audience{Banned: []protocol.Person{{ID: 9, Name: "max"}}}
		time.Sleep(lastLook)
	}
}

func changed(f *protocol.Frame, change func(*protocol.Frame)) *protocol.Frame {
	change(f)
	return f
}

func refusing(code protocol.Code) step {
	return func(d *desk) {
		d.seat.answer <- client.Answer{Err: protocol.Errorf(code, "The server says no.")}
		d.seat.sent = nil
		d.look()
	}
}

// atHome gives the client what it has outside SSH: other servers, and its own to open.
func atHome(d *desk) {
	d.Connect = func(address client.Address) client.Server {
		return client.Server{Address: address, Token: "a token", Dial: d.dial}
	}
	d.Host = func(context.Context) (protocol.Invitation, error) {
		return protocol.Invitation{URL: "http://home"}, nil
	}
	d.places.typed = new(d.Connect(client.Address{Host: "other.example:7654"}))
}

func shows(text string) effect { return func(d *desk) bool { return strings.Contains(d.look(), text) } }

func hides(text string) effect { return func(d *desk) bool { return !shows(text)(d) } }

func (e effect) and(other effect) effect { return func(d *desk) bool { return e(d) && other(d) } }

func sends(m protocol.Message) effect {
	return func(d *desk) bool {
		return slices.ContainsFunc(d.seat.sent, func(sent protocol.Message) bool { return reflect.DeepEqual(sent, m) })
	}
}

func steers(dir protocol.Dir) effect {
	return func(d *desk) bool { return slices.Equal(d.seat.steered, []protocol.Dir{dir}) }
}

// asks looks for a request to the server, or a join, that has all the parts.
func asks(parts ...string) effect {
	return func(d *desk) bool {
		return slices.ContainsFunc(d.asked(), func(request string) bool {
			return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(request, part) })
		})
	}
}

func copies(link string) effect { return func(d *desk) bool { return d.clipboard == link } }

func uses() []use {
	return slices.Concat(menuUses(), listUses(), leaderUses(), playUses(), gatheringUses(), eveningUses(), pairUses(), gymUses(), courseUses())
}

func menuUses() []use {
	home, atMenu, nothing := step(atHome), shows("Quick race"), func(*desk) {}
	setup, newRoom, preferences := fromMenu("2 5"), fromMenu("3 1"), fromMenu("7")
	naming, rebinding := preferences.and("enter"), preferences.and("end up enter")
	waiting := fromMenu("").then(func(d *desk) {
		d.Nearby = func(ctx context.Context) (client.Server, error) { <-ctx.Done(); return client.Server{}, ctx.Err() }
		d.press("1")
		time.Sleep(patience)
	})
	long := fromMenu("").then(func(d *desk) { d.alert("", strings.Repeat("line\n", 22)+"the last") })
	return []use{
		{"welcome/start", nothing, "x", "Press any key", atMenu},
		{"menu/quick-race", fromMenu(""), "", "Quick race", asks("/ws", `"name":"ada"`)},
		{"menu/solo", fromMenu(""), "", "Solo", shows("vs bots")},
		{"menu/rooms", fromMenu(""), "", "Rooms", shows("三年二班")},
		{"menu/continue", fromMenu(""), "", "Continue", shows("Traps practice")},
		{"menu/scores", fromMenu(""), "", "Scores", shows("Your rating 432")},
		{"menu/replays", fromMenu(""), "", "Replays", shows("ada, 小明")},
		{"menu/settings", fromMenu(""), "7", "Settings", shows("Reset the keys")},
		{"menu/about", fromMenu(""), "", "About", shows("snake-client 1.0.0")},
		{"menu/exit", fromMenu(""), "", "Exit", func(d *desk) bool { return d.done }},
		{"menu/to-exit", fromMenu(""), "q", keysOnly, shows("› 9  Exit")},
		{"help/open", fromMenu(""), "?", "? help", shows("Save and leave")},
		{"help/close", fromMenu("?"), "z", "Esc back", hides("Save and leave")},
		{"about/back", fromMenu("8"), "esc", "Esc back", atMenu},

		{"solo/game", fromMenu("2"), "3", "Traps", shows("Solo · Traps")},
		{"solo/back", fromMenu("2"), "q", "Esc back", atMenu},
		{"setup/play", setup, "3", "Hard", asks(`"mode":"race"`, `"speed":"hard"`, `"options":{"private":true}`)},
		{"setup/play", setup.and("end left up right home"), "", "Easy", asks(`"bots":5`, `"bot_level":"hard"`)},
		{"setup/play-as-set", setup.and("end right"), "enter", "play (Normal)", asks(`"speed":"normal"`, `"bot_level":"1"`)},
		{"setup/map", setup.and("end up up"), "right", "None", shows("‹ Lanes ›")},
		{"setup/next-map", setup, "right", "→", shows("Lanes")},
		{"setup/back", setup, "esc", "Esc back", shows("vs bots")},
		{"rivals/number", setup.and("end up"), "space", "Rivals  ", shows("‹ 4 ›").and(shows("With these options"))},
		{"rivals/level", setup.and("end"), "right", "Their level", shows("‹ Level 1 ›")},

		{"rooms/make", fromMenu("3"), "", "Make a room", shows("Open it")},
		{"rooms/by-name", fromMenu("3"), "", "Join a room by name", shows("whole name")},
		{"rooms/address", home.and("enter 3"), "", "Type an address", shows("host:port")},
		{"rooms/host", home.and("enter 3"), "", "Host for", asks("/ws").and(func(d *desk) bool { return d.places.hosting.URL == "http://home" })},
		{"rooms/copy", home.and("enter 3 4 esc"), "c", "C copy", copies("http://home")},
		{"rooms/join", fromMenu("3"), "", "otter", asks("room=otter", `"intent":"existing"`)},
		{"rooms/watch", fromMenu("3 down down down"), "v", "V watch", asks("room=otter", `"watch":true`)},
		{"rooms/back", fromMenu("3"), "esc", "Esc back", atMenu},
		{"new-room/open", newRoom.and("end right up left left left up right home"), "", "Open it", asks("room=ada", `"intent":"new"`, `"options":{"bots":0,"private":true,"fit":true}`, `"queue":true`)},
		{"new-room/open", newRoom.and("end right right home"), "", "Open it", asks(`"options":{"bot_level":"2","fit":true}`)},
		{"new-room/name", newRoom, "", "Name", shows("Friends find the room")},
		{"new-room/mode", newRoom, "", "Mode", shows("‹ Survival ›")},
		{"new-room/speed", newRoom, "", "Speed", shows("‹ Hard ›")},
		{"new-room/map", newRoom, "", "Map", shows("‹ Lanes ›")},
		{"new-room/private", newRoom, "", "Private", shows("Only people with")},
		{"new-room/back", newRoom, "esc", "Esc back", shows("三年二班")},

		{"settings/name", preferences, "", "Name", shows("Other players see")},
		{"settings/language", preferences, "", "Language", shows("语言")},
		{"settings/theme", preferences, "", "Theme", func(d *desk) bool { return d.theme() != rich }},
		{"settings/ascii", preferences, "", "ASCII only", hides("·")},
		{"settings/hide-invitation", preferences, "", "Hide invitation", func(d *desk) bool { return d.settings.HideInvitation }},
		{"settings/keyboard", preferences, "", "Keyboard", shows("↑ Z K")},
		{"settings/key", preferences, "", "Steer up", shows("Press each key")},
		{"settings/reset-keys", rebinding.and("b enter"), "", "Reset the keys", shows("QWERTY")},
		{"settings/back", preferences, "esc", "Esc back", atMenu},
		{"rebind/key", rebinding, "f5", keysOnly, shows("F5")},
		{"rebind/done", rebinding.and("b"), "enter", "Enter done", func(d *desk) bool { return d.settings.Action("b") == settings.Why }},
		{"rebind/cancel", rebinding.and("b"), "esc", "Esc cancel", hides("Press each key").and(shows("QWERTY"))},

		{"prompt/done", naming.and("m"), "enter", "Enter done", func(d *desk) bool { return d.playerName() == "adam" }},
		{"prompt/cancel", naming.and("m"), "esc", "Esc cancel", hides("adam")},
		{"wait/cancel", waiting, "esc", "Esc cancel", hides("Connecting")},
		{"wait/ahead", waiting, "enter", keysOnly, func(d *desk) bool { return d.top().(*wait).entered }},
		{"question/scroll", long, "down", "↓", shows("the last")},
		{"question/close", long, "enter", "Enter close", hides("line")},
	}
}

func listUses() []use {
	home, atMenu, replay, best := step(atHome), shows("Quick race"), fromMenu("6 enter space"), fromMenu("5 tab")
	at := func(position int) effect { return func(d *desk) bool { return d.top().(*viewer).position == position } }
	return []use{
		{"saves/play", fromMenu("4"), "", "Traps", asks(`"load":"s1"`)},
		{"saves/delete", fromMenu("4"), "x", "X delete", shows("Delete the save of Traps")},
		{"question/yes", fromMenu("4 x"), "y", "Enter delete", asks("DELETE /api/v1/saves/s1")},
		{"question/no", fromMenu("4 x"), "n", "Esc cancel", hides("Delete the save").and(func(d *desk) bool { return !asks("DELETE")(d) })},
		{"saves/back", fromMenu("4"), "esc", "Esc back", atMenu},

		{"scores/switch", fromMenu("5"), "tab", "Best", shows("48.3 s")},
		{"scores/replay", fromMenu("5 down"), "", "Race", shows("Replay · Race")},
		{"scores/mode", best, "left", "←", asks("/scores", "mode=survival")},
		{"scores/speed", best, "3", "3 Hard", asks("/scores", "speed=hard")},
		{"scores/server", home.and("enter 5"), "o", "O other server", shows("other.example")},
		{"scores/back", best, "esc", "Esc back", atMenu},

		{"replays/watch", fromMenu("6"), "", "Race", shows("Replay · Race")},
		{"replays/copy", fromMenu("6"), "c", "C copy", copies("http://example.org:7654/replay/r1")},
		{"replays/server", home.and("enter 6"), "o", "O other server", shows("other.example")},
		{"replays/back", fromMenu("6"), "esc", "Esc back", atMenu},
		{"share/back", fromMenu("6 c"), "esc", keysOnly, shows("Enter watch")},

		{"replay/pause", replay, "space", "Space play", shows("Space pause")},
		{"replay/seek", replay, "right", "→", at(2)},
		{"replay/speed", fromMenu("6 enter"), "up", "↑", shows("2×")},
		{"replay/crash", replay, "n", "N next crash", at(1)},
		{"replay/step", replay, ".", ". step", at(1)},
		{"replay/follow", replay, "tab", "Tab follow", func(d *desk) bool { return d.top().(*viewer).camera.followed == 2 }},
		{"replay/jump", replay.and("end"), "0", strings.Repeat("━", 24), at(0)},
		{"replay/back", replay, "esc", "Esc back", shows("Enter watch")},
	}
}

// tron is a round that only bots share.
func tron() *protocol.Frame {
	f := game("survival", 30, 20, "ada", "Mamba", "Viper")
	f.Snakes[1].Bot, f.Private = true, true
	return f
}

func playUses() []use {
	solo, shared := seated(tron()), seated(race())
	dead, lost := seated(tron(), crashed(tron(), 1, protocol.CauseWall, 0)), func(d *desk) { d.seat.view.Reconnecting = true }
	benched := seated(changed(race(), func(f *protocol.Frame) { f.Snakes[0] = protocol.Snake{Seat: protocol.Seat{ID: 1, Benched: true}} }))
	restored := seated(inPhase(tron(), protocol.PhaseWaiting)).then(func(d *desk) { d.room.trip.join.Load = "s1" })
	return []use{
		{"play/steer", shared, "w", "steer", steers(protocol.Up)},
		{"play/go-on", restored, "b", "Game restored", steers(protocol.Right)},
		{"play/pause", solo, " ", "Space pause", sends(&protocol.Pause{})},
		{"play/save", solo, "q", "Q save", sends(&protocol.Save{})},
		{"play/stay", shared, "q", keysOnly, shows("press Esc")},
		{"play/restart", dead, "enter", "Enter restart", sends(&protocol.End{})},
		{"play/join-in", benched, "enter", "Enter join in", sends(&protocol.Ready{})},
		{"play/follow", benched, "tab", "Tab follow", func(d *desk) bool { return d.room.camera.followed == 2 }},
		{"play/menu", solo, "esc", "Esc menu", shows("Back to the game").and(sends(&protocol.Pause{Paused: new(true)}))},
		{"room/why", dead, "x", "X why?", shows("slow motion")},
		{"why/again", dead.and("x").then(func(*desk) { time.Sleep(time.Millisecond) }), "x", "X again", func(d *desk) bool { return time.Since(d.top().(*why).since) == 0 }},
		{"why/back", dead.and("x"), "esc", "Esc back", hides("slow motion")},

		{"popup/back", solo.and("esc"), "esc", "Esc back", hides("Back to the game")},
		{"game/back", solo.and("esc"), "", "Back to the game", sends(&protocol.Pause{Paused: new(false)})},
		{"game/save", solo.and("esc"), "", "Save and leave", sends(&protocol.Save{})},
		{"game/restart", solo.and("esc"), "", "Restart", shows("Enter restart")},
		{"game/end", solo.and("esc"), "", "End game", shows("End this game now?")},
		{"game/discard", solo.and("esc"), "", "Leave without", shows("without saving it?")},
		{"game/people", shared.and("esc"), "", "Manage the room", shows("Lock the room")},
		{"game/leave", shared.and("esc"), "", "Leave", shows("Leave this room?")},

		{"offline/leave", shared.then(lost), "esc", "Esc leave", shows("without waiting")},
		{"saving/cancel", solo.then(lost).and("q"), "esc", "Esc cancel", shows("Back to the game")},
		{"refused/again", solo.and("q").then(refusing(protocol.CodeSaveFailed)), "r", "R try again", sends(&protocol.Save{})},
		{"refused/saves", solo.and("q").then(refusing(protocol.CodeTooManySaves)), "c", "C saves", shows("X delete")},
	}
}

func gatheringUses() []use {
	waiting, classic := seated(lobby()), game("classic", 30, 20, "ada")
	over, manage := seated(classic, inPhase(crashed(classic, 1, protocol.CauseWall, 0), protocol.PhaseOver)), waiting.and("m")
	watching := waiting.then(func(d *desk) { d.seat.watching = true })
	ready := seated(changed(lobby(), func(f *protocol.Frame) { f.Snakes[0].Ready = true }))
	return []use{
		{"lobby/ready", waiting, "enter", "Enter ready", sends(&protocol.Ready{})},
		{"lobby/ready", seated(race(), results()), "enter", "Enter ready", sends(&protocol.Ready{})},
		{"lobby/not-ready", ready, "enter", "Enter not ready", sends(&protocol.Ready{Ready: new(false)})},
		{"lobby/chat", waiting, "t", "T chat", shows("Enter send")},
		{"lobby/copy", waiting, "c", "C copy", copies("http://example.org/r/otter").and(shows("with the mouse"))},
		{"lobby/leave", waiting, "esc", "Esc leave", shows("Leave this room?")},
		{"room/take-seat", watching, "enter", "Enter play too", func(d *desk) bool { return !d.seat.watching }},
		{"room/replay", seated(race(), results()), "r", "R replay", shows("Replay · Race")},
		{"room/people", waiting, "m", "M manage", shows("Lock the room")},
		{"chat/send", waiting.and("t h i"), "enter", "Enter send", sends(&protocol.Chat{Text: "hi"})},
		{"chat/cancel", waiting.and("t h i"), "esc", "Esc cancel", shows("T chat").and(func(d *desk) bool { return d.seat.sent == nil })},
		{"over/again", over, "y", "Enter yes", sends(&protocol.Ready{})},
		{"over/leave", over, "n", "Esc no", shows("Quick race")},

		{"people/mode", manage, "", "Mode", shows("‹ Survival ›")},
		{"people/speed", manage, "", "Speed", shows("‹ Hard ›")},
		{"people/apply", manage.and("right down down right down right right"), "", "Apply", sends(&protocol.Setup{Mode: "survival", Bots: new(5), BotLevel: "2"})},
		{"people/apply", seated(changed(lobby(), func(f *protocol.Frame) { f.BotLevel = "1" })).and("m down down down left"), "", "Apply", sends(&protocol.Setup{BotLevel: "matched"})},
		{"people/lock", manage, "", "Lock the room", sends(&protocol.Lock{Locked: true})},
		{"people/end", seated(game("arena", 96, 64, "ada", "bob")).and("esc down enter"), "", "End game", shows("End this game now?")},
		{"people/person", manage, "", "player", shows("Make host")},
		{"people/banned", manage, "", "Kept out", shows("Let back in")},
		{"person/kick", manage.and("end up enter"), "", "Kick", shows("Remove 小明")},
		{"person/promote", manage.and("end up enter"), "", "Make host", shows("Make 小明 the host")},
		{"person/unban", manage.and("end enter"), "", "Let back in", sends(&protocol.Unban{ID: 9})},
		{"question/yes", manage.and("end up enter enter"), "enter", "Enter kick", sends(&protocol.Kick{ID: 2})},
		{"question/yes", manage.and("end up enter down enter"), "enter", "Enter yes", sends(&protocol.Promote{ID: 2})},
	}
}
