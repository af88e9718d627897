package server_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
	"snake.example/snake/server"
	"snake.example/snake/server/admin"
	"snake.example/snake/server/internal/room"
)

func TestTheHostIsInCharge(t *testing.T) {
	onBothSites(t, map[string]func(*testing.T, *site){
		"close": testClose, "rename": testRename, "ban": testBan, "remove a score": testRemoveScore,
		"export and forget": testForget, "namesakes": testNamesakes, "a stopped server": testStopped,
		"a day's table": testDailyTable,
	})
}

func testClose(t *testing.T, s *site) {
	ctx, private := t.Context(), protocol.Join{Name: "ada", Options: protocol.Options{Private: true}}
	ada, other := s.near.join("den", private), s.far.join("den", private)
	name := ada.Joined().Room
	fan := s.far.guest().join(name, protocol.Join{Name: "fan", Watch: true})
	expectText(t, "["+name+"]", s.player(s.far.guest(), "fan", 0).Rooms)
	eventually(t, "both rooms", func() bool { rooms, _ := s.Rooms(ctx); return len(rooms) == 2 })
	_, ambiguous := s.CloseRoom(ctx, "Den")
	_, unknown := s.CloseRoom(ctx, "attic")
	expectText(t, "true true", strings.Contains(ambiguous.Error(), name), strings.Contains(unknown.Error(), "no room"))

	_, err := s.CloseRoom(ctx, name)
	expectText(t, "<nil> room_closed room_closed", err, ending(t, ada), ending(t, fan))
	eventually(t, "the other node to know", func() bool {
		return s.far.refusal("", protocol.Join{Name: "ada", Resume: ada.Joined().Resume}) == protocol.CodeRoomClosed
	})
	rooms, err := s.Rooms(ctx)
	expectText(t, "room_closed 1 <nil> true", s.far.refusal(name, protocol.Join{Name: "fan", Watch: true}), len(rooms), err, rooms[0].Name == other.Joined().Room)
	expectText(t, "", s.far.refusal(name, protocol.Join{Name: "lin"}))
}

func (s *site) namesIn(id string) (names []string) {
	file, err := s.far.Replay(s.t.Context(), id)
	expectText(s.t, "<nil>", err)
	recording, err := replay.Read(bytes.NewReader(file))
	expectText(s.t, "<nil> false", err, recording.CutOff())
	for _, snake := range recording.Frame(recording.Len() - 1).Snakes {
		names = append(names, snake.Name)
	}
	return names
}

func (h host) saveAlone(name string) (id string) {
	session := h.join("solo", protocol.Join{Name: name, Mode: "classic", Options: protocol.Options{Private: true, Wrap: new(true), Countdown: new(0)}})
	defer session.Close()
	session.Send(&protocol.Ready{})
	await(h.t, session, func(f *protocol.Frame) bool { session.Send(&protocol.Turn{Dir: protocol.Up}); return f.Tick > 0 })
	expectText(h.t, "<nil>", (<-session.Request(&protocol.Save{})).Err)
	saves, err := h.Saves(h.t.Context())
	expectText(h.t, "<nil>", err)
	return saves[0].ID
}

func testRename(t *testing.T, s *site) {
	ctx, rude, guest := t.Context(), s.far.device("rude"), s.far.guest()
	save := rude.saveAlone("Stinker")
	lin := s.near.join("den", quickSeries("lin"))
	id := s.playRound(lin, rude.join("den", protocol.Join{Name: "Stinker"}), guest.join("den", protocol.Join{Name: "Oaf face"}))
	_, tooLong := s.Rename(ctx, s.player(rude, "", 1), strings.Repeat("x", 21))
	_, err := s.Rename(ctx, s.player(rude, "", 1), "Rose")
	expectText(t, "true <nil>", strings.Contains(tooLong.Error(), "at most 20"), err)
	for _, name := range []string{"Olly", "Ollie"} {
		_, err = s.Rename(ctx, s.player(guest, map[string]string{"Olly": "Oaf face", "Ollie": "Olly"}[name], 1), name)
		expectText(t, "<nil>", err)
	}
	await(t, lin, func(f *protocol.Frame) bool { return f.Snakes[1].Name == "Rose" && f.Snakes[2].Name == "Ollie" })
	expectText(t, "[lin Rose Ollie] [Ollie:1 Rose:1 lin:1] []", s.namesIn(id), slices.Sorted(slices.Values(s.far.leaders("", ""))), s.search("Stinker", "Oaf face"))

	nameOf := func(h host, join protocol.Join) string {
		session := h.join("", join)
		frame, _ := await(t, session, func(*protocol.Frame) bool { return true })
		return frame.Snake(session.Joined().You).Name
	}
	expectText(t, "Rose Rose Ollie", nameOf(rude, protocol.Join{Name: "Stinker", Load: save}), nameOf(rude, protocol.Join{Name: "Stinker2"}), nameOf(guest, protocol.Join{Name: "Oaf face"}))
	expectText(t, "<nil>", s.UnlockName(ctx, s.player(rude, "", 1)))
	eventually(t, "a name of their own", func() bool {
		return nameOf(rude, protocol.Join{Name: "Lily", Options: protocol.Options{Private: true}}) == "Lily"
	})
}

func testBan(t *testing.T, s *site) {
	ctx, phone, laptop, friend := t.Context(), s.near.device("phone"), s.far.device("laptop"), s.far.device("friend")
	phone.playAlone("one", "troll", false)
	laptop.linkTo(phone, "")
	lin := s.near.join("den", protocol.Join{Name: "lin"})
	seat, watcher := laptop.join("den", protocol.Join{Name: "troll"}), phone.join("den", protocol.Join{Name: "imp", Watch: true})
	theirs, _ := phone.LinkCode(ctx, "")
	friends, _ := friend.LinkCode(ctx, "")

	expectText(t, "<nil> banned banned", s.Ban(ctx, s.player(phone, "", 1)), ending(t, seat), ending(t, watcher))
	await(t, lin, func(f *protocol.Frame) bool { return f.Snake(seat.Joined().You) == nil })
	_, into := friend.Link(ctx, theirs.Code)
	_, outOf := laptop.Link(ctx, friends.Code)
	expectText(t, "banned banned []", codeOf(into), codeOf(outOf), s.far.leaders("", ""))

	s.stop()
	s.start()
	laptop = s.far.device("laptop")
	back := protocol.Join{Name: "troll", Resume: seat.Joined().Resume}
	_, showing := laptop.LinkCode(ctx, "")
	expectText(t, "banned banned banned unknown_resume", laptop.refusal("", protocol.Join{Name: "angel"}), codeOf(showing), laptop.refusal("", back), s.far.guest().refusal("", back))
	expectText(t, "<nil> [troll:1]", s.Unban(ctx, s.player(phone, "", 1)), s.far.leaders("", ""))
	eventually(t, "the ban to be lifted", func() bool { return laptop.refusal("", protocol.Join{Name: "troll"}) == "" })
}

func testRemoveScore(t *testing.T, s *site) {
	ctx, guest := t.Context(), s.near.guest()
	for n, score := range []int{999, 7} {
		_, err := s.sql().ExecContext(ctx, fmt.Sprintf(`INSERT INTO games (round, seat, player, number, name, mode, speed, score, won, ranked, replay, at, beaten)
			VALUES ('r%d', 0, '', 0, 'cheat', 'classic', 'normal', %d, FALSE, TRUE, '', 1, %d)`, n, score, 2*n))
		expectText(t, "<nil>", err)
	}
	top := func() string {
		list, err := s.far.Scores(ctx, "classic", "", client.Page{})
		expectText(t, "<nil>", err)
		if len(list.Scores) == 0 {
			return "none"
		}
		return fmt.Sprint(list.Scores[0].Score)
	}
	games, err := s.Scores(ctx, s.player(guest, "cheat", 2))
	expectText(t, "999 <nil> true", top(), err, games[0].Listed)
	expectText(t, "<nil> 7 [cheat:1]", s.RemoveScore(ctx, games[0].ID), top(), s.far.leaders("", ""))
	expectText(t, "true", strings.Contains(s.RemoveScore(ctx, games[0].ID).Error(), "no game"))
	expectText(t, "<nil> none", s.Ban(ctx, s.player(guest, "cheat", 1)), top())
	eventually(t, "the ban", func() bool { return guest.refusal("", protocol.Join{Name: "cheat"}) == protocol.CodeBanned })
	expectText(t, "", s.near.refusal("", protocol.Join{Name: "cheat"}))
}

func testForget(t *testing.T, s *site) {
	ctx, phone, laptop := t.Context(), s.near.device("phone"), s.far.device("laptop")
	secrets := []string{"Zelda", "Earlier Name", room.Hash(phone.Token), room.Hash(laptop.Token)}
	phone.playAlone("one", "Earlier Name", true)
	laptop.saveAlone("Zelda")
	lin := s.near.join("den", quickSeries("lin"))
	seat := laptop.join("den", protocol.Join{Name: "Zelda"})
	shared := s.playRound(lin, seat, laptop.join("den", protocol.Join{Name: "Zelda"}))
	s.playRound(laptop.join("zelda", quickSeries("Zelda")), s.far.device("bo").join("zelda", protocol.Join{Name: "bo"}))
	laptop.linkTo(phone, "Zelda")

	// She has left a round that goes on, and that another has saved.
	kai := s.far.device("kai").join("yard", protocol.Join{Name: "kai", Mode: "arena", Options: protocol.Options{Private: true, Bots: new(0)}})
	visit := phone.join(kai.Joined().Room, protocol.Join{Name: "Zelda"})
	seen, _ := await(t, kai, func(f *protocol.Frame) bool { return len(f.Snakes) == 2 && f.Tick > 0 })
	await(t, kai, func(f *protocol.Frame) bool { return f.Tick > seen.Tick })
	visit.Close()
	await(t, kai, func(f *protocol.Frame) bool { return len(f.Snakes) == 1 })
	expectText(t, "<nil>", (<-kai.Request(&protocol.Save{})).Err)
	_, err := s.sql().ExecContext(ctx, `INSERT INTO set_aside (room, reason, at, checkpoint) SELECT 'wreck', '', 1, checkpoint FROM rooms WHERE name = 'den'`)
	expectText(t, "<nil>", err)

	zelda, err := s.Find(ctx, secrets[2][:5])
	var export bytes.Buffer
	expectText(t, "<nil> <nil>", err, s.Export(ctx, zelda, &export))
	for _, own := range append(secrets, shared, `"file": "c25ha2Ut`, `"game": {`) {
		expectText(t, own+" true", own, strings.Contains(export.String(), own))
	}
	expectText(t, "false", holds(export.Bytes(), []string{room.Hash(s.near.Token), kai.Joined().Room, "resume"}))
	expectText(t, "true", len(s.search(secrets...)) >= 10)

	done, err := s.Forget(ctx, zelda)
	expectText(t, "{[zelda] true} <nil> forgotten", done, err, ending(t, seat))
	expectText(t, "[] [lin ??? ??? 2] [bo:1 lin:1]", s.search(secrets...), s.namesIn(shared), slices.Sorted(slices.Values(s.far.leaders("", ""))))
	kai.Send(&protocol.End{})
	end, _ := await(t, kai, func(f *protocol.Frame) bool { return f.Phase == protocol.PhaseOver })
	expectText(t, "[kai]", s.namesIn(end.Replay))
	log, err := s.Log(ctx)
	expectText(t, "3 <nil> forget  ", len(log), err, log[2].Action, log[0].ID, log[0].Detail)
	s.stop()
	expectText(t, "[] []", s.search(secrets...), s.searchFiles(secrets...))

	s.start()
	s.near.device("phone").playAlone("one", "Zelda", false)
	s.player(phone, "", 1)
}

// A release's replays don't say whose snakes they show, so the second is stripped to be like one.
func testNamesakes(t *testing.T, s *site) {
	ctx, her := t.Context(), s.far.device("her")
	var ids []string
	for _, name := range []string{"one", "two"} {
		ids = append(ids, s.playRound(s.near.join(name, quickSeries("ada")), her.join(name, protocol.Join{Name: "ada"}), s.far.guest().join(name, protocol.Join{Name: "ada"})))
	}
	without := s.playRound(s.near.join("three", quickSeries("ada")), s.far.device("bo").join("three", protocol.Join{Name: "bo"}))
	s.player(s.near, "", 3)
	_, err := s.sql().ExecContext(ctx, `DELETE FROM replay_seats WHERE replay <> $1`, ids[0])
	_, byName := s.Find(ctx, "Ada")
	expectText(t, "<nil> 2", err, strings.Count(byName.Error(), " or "))

	interrupted, interrupt := context.WithCancel(ctx)
	first, failure := s.player(her, "", 2), make(chan error)
	go func() {
		_, err := s.Forget(interrupted, first)
		failure <- err
	}()
	eventually(t, "the order", func() bool { log, _ := s.Log(ctx); return len(log) == 1 })
	// On a busy machine it may have finished all the same.
	if interrupt(); <-failure != nil {
		_, err = s.Forget(ctx, first)
	}
	expectText(t, "<nil> [ada ??? ada 3] [ada ??? ada 3] [ada bo]", err, s.namesIn(ids[0]), s.namesIn(ids[1]), s.namesIn(without))
	_, err = s.Forget(ctx, s.player(her.guest(), "ada", 2))
	history, _ := s.near.History(ctx, client.Page{})
	expectText(t, "<nil> [ada ??? ??? 2] [ada ??? ??? 2] 3", err, s.namesIn(ids[0]), s.namesIn(ids[1]), len(history.Games))
}

func testStopped(t *testing.T, s *site) {
	ctx, devices := t.Context(), map[string]protocol.Joined{}
	for _, name := range []string{"lin", "Zelda", "Stinker", "troll"} {
		devices[name] = s.near.device(name).join("den", protocol.Join{Name: name, Options: protocol.Options{Bots: new(0)}}).Joined()
	}
	s.far.join("attic", protocol.Join{Name: "ada"})
	s.stop()
	_, forgetting := s.Forget(ctx, s.player(s.near.device("Zelda"), "", 0))
	_, renaming := s.Rename(ctx, s.player(s.near.device("Stinker"), "", 0), "Rose")
	_, closing := s.CloseRoom(ctx, "attic")
	expectText(t, "<nil> <nil> <nil> <nil> []", forgetting, renaming, closing, s.Ban(ctx, s.player(s.near.device("troll"), "", 0)), s.search("Zelda", "Stinker"))

	s.start()
	frame, _ := await(t, s.far.guest().join("", protocol.Join{Resume: devices["lin"].Resume}), func(*protocol.Frame) bool { return true })
	expectText(t, "??? Rose [den:4]", frame.Snakes[1].Name, frame.Snakes[2].Name, s.far.listed())
	for _, name := range []string{"Zelda", "troll"} {
		expectText(t, "unknown_resume", s.near.guest().refusal("", protocol.Join{Resume: devices[name].Resume}))
	}
}

func TestWhatTheReleaseStoredIsRenamedAndForgotten(t *testing.T) {
	s := openSite(t, server.Config{DataDir: copyFixture(t, "snake-1.db")})
	history, _ := s.near.History(t.Context(), client.Page{})
	ming, err := s.Rename(t.Context(), s.player(s.near, "", 1), "Ming Li")
	expectText(t, "<nil> [Ming Li] []", err, s.namesIn(history.Games[0].Replay), s.search("小明"))
	s.near.join("", protocol.Join{Name: "小明", Load: saveOfVersion1(s.near).ID})
	_, err = s.Forget(t.Context(), ming)
	secrets := []string{"小明", "Ming Li", room.Hash(s.near.Token)}
	expectText(t, "<nil> [] []", err, s.search(secrets...), s.searchFiles(secrets...))
}

func TestAMistypedFolderGetsNoDatabase(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "dtaa")
	_, err := admin.Open(t.Context(), folder, "")
	_, missing := os.Stat(folder)
	expectText(t, "true true", strings.Contains(err.Error(), "no database at "+folder), os.IsNotExist(missing))
}

func TestAClassroomsSettingsRefuseWithTheCause(t *testing.T) {
	file := filepath.Join(t.TempDir(), "words.txt")
	expectText(t, "<nil>", os.WriteFile(file, []byte("poop\n"), 0o600))
	h := startHost(t, server.Config{BlockedWords: file})
	chat := func(session *client.Session, text string) protocol.Code {
		return codeOf((<-session.Request(&protocol.Chat{Text: text})).Err)
	}
	ada := h.join("den", protocol.Join{Name: "Poophie"})
	picture, _ := h.SavedGame(t.Context(), h.saveAlone("ada"))
	picture.Snakes[0].Name = "p00p"
	_, importing := h.ImportSave(t.Context(), picture)
	_, linking := h.LinkCode(t.Context(), "poop")
	expectText(t, "blocked_name blocked_name blocked_name blocked_name blocked_room blocked_room blocked_chat ",
		h.refusal("den", protocol.Join{Name: "P o o p"}), h.refusal("den", protocol.Join{Name: "poop", Watch: true}), codeOf(importing), codeOf(linking),
		h.refusal("Poop Deck", protocol.Join{Name: "ada"}), h.refusal("poop", protocol.Join{Name: "ada", Options: protocol.Options{Private: true}}),
		chat(ada, "you po\x1b[0mop"), chat(ada, "hello"))

	quiet := startHost(t, server.Config{NoChat: true}).join("den", protocol.Join{Name: "ada"})
	frame, _ := await(t, quiet, func(*protocol.Frame) bool { return true })
	expectText(t, "true chat_off", frame.NoChat, chat(quiet, "hello"))
}
