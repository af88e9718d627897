package roster

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

var start = time.Unix(1e9, 0)

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func person(name string) Identity { return Identity{Player: "token of " + name, Name: name} }

func restarted(t *testing.T, r *Roster) *Roster {
	t.Helper()
	text, err := json.Marshal(r.State())
	expect(t, "error", err, nil)
	var state State
	expect(t, "error", json.Unmarshal(text, &state), nil)
	again, sound := Restore(state, start)
	expect(t, "sound", sound, true)
	return again
}

func TestSomeoneWhoComesBackHasTheirTallyAndRole(t *testing.T) {
	r := &Roster{}
	ada := r.Seat(person("ada"))
	r.Seat(person("lin"))
	ada.Wins = 3
	r.Remove(ada)
	expect(t, "the host meanwhile", r.Seats().Host().Name, "lin")
	for i := range 10 * maxAbsent {
		r.Remove(r.Seat(person(fmt.Sprint("passer-by", i))))
	}
	r = restarted(t, r)
	back := r.Seat(Identity{person("ada").Player, "Ada L"})
	expect(t, "wins", back.Wins, 3)
	expect(t, "host", r.Seats().Host(), back)
	expect(t, "remembered", len(r.absent), maxAbsent-1)
}

func TestThoseWhoShareATokenKeepTheirOwnTallies(t *testing.T) {
	r := &Roster{}
	a, b := r.Seat(Identity{"shared", "a"}), r.Seat(Identity{"shared", "b"})
	a.Wins, b.Wins = 1, 2
	r.Remove(a)
	r.Remove(b)
	expect(t, "a's wins", r.Seat(a.Who).Wins, 1)
	expect(t, "b's wins", r.Seat(b.Who).Wins, 2)
}

func TestAGuestIsAPersonForOneVisit(t *testing.T) {
	r := &Roster{}
	guest := r.Seat(Identity{Name: "ada"})
	guest.Wins = 3
	r.Hold(guest, start)
	expect(t, "held for the name", r.Seats().HeldFor(guest.Who), nil)
	r.Remove(guest)
	expect(t, "wins", r.Seat(guest.Who).Wins, 0)
}

func TestARoleThatWasHandedOverStaysHandedOver(t *testing.T) {
	r := &Roster{}
	ada, _, kai := r.Seat(person("ada")), r.Seat(person("lin")), r.Seat(person("kai"))
	r.Remove(ada)
	r.Promote(kai)
	r.Seat(ada.Who)
	expect(t, "host", restarted(t, r).Seats().Host().Name, "kai")
}

func TestAPersonIsHostBeforeAProgram(t *testing.T) {
	r := &Roster{}
	r.SeatBot()
	r.Seat(person("first.py")).Program = true
	expect(t, "alone", r.Seats().Host().Name, "first.py")
	r.Seat(person("ada"))
	expect(t, "in company", r.Seats().Host().Name, "ada")
}

func TestWhomABanCovers(t *testing.T) {
	r := &Roster{}
	host, troll, guest := r.Seat(person("ada")), r.Seat(person("troll")), r.Seat(Identity{Name: "guest"})
	sibling, secondWindow := r.Seat(Identity{host.Who.Player, "sibling"}), r.Watch(Identity{troll.Who.Player, "spy"})
	expect(t, "all of one person", fmt.Sprint(r.Ban(troll.ID)), fmt.Sprint([]int{troll.ID, secondWindow.ID}))
	expect(t, "one of a shared token", fmt.Sprint(r.Ban(sibling.ID)), fmt.Sprint([]int{sibling.ID}))
	r.Ban(guest.ID)
	r.Ban(r.Watch(host.Who).ID)
	for _, id := range []int{host.ID, r.SeatBot().ID, 99} {
		expect(t, "nobody", len(r.Ban(id)), 0)
	}
	r = restarted(t, r)
	for who, banned := range map[Identity]bool{
		{troll.Who.Player, "angel"}: true, {"", "troll"}: true, guest.Who: true, sibling.Who: true,
		host.Who: false, {"", "another guest"}: false, {"another token", "troll"}: false,
	} {
		expect(t, fmt.Sprint(who), r.Banned(who), banned)
	}
	expect(t, "listed", r.Audience().Banned[0], protocol.Person{ID: troll.ID, Name: "troll"})
	expect(t, "undone, once", fmt.Sprint(r.Unban(troll.ID), r.Unban(troll.ID), r.Banned(troll.Who)), "true false false")
}

func TestALockLetsMembersBackAndOpensWithTheLastPlayer(t *testing.T) {
	r := &Roster{}
	ada, lin, fan := r.Seat(person("ada")), r.Seat(person("lin")), r.Watch(person("fan"))
	r.Lock(true)
	r.Remove(lin)
	r.Unwatch(fan)
	r = restarted(t, r)
	for who, want := range map[Identity]string{
		ada.Who: "false false", lin.Who: "false false", fan.Who: "true false", person("zed"): "true true", {Name: "lin"}: "true true",
	} {
		expect(t, who.Name+" is kept from a seat, and from watching", fmt.Sprint(r.LockedOut(who, false), r.LockedOut(who, true)), want)
	}
	r.Remove(r.Seats().WithID(ada.ID))
	expect(t, "locked", r.Locked(), false)
}

func TestNoTwoNamesAreTheSame(t *testing.T) {
	r := &Roster{}
	early := r.Watch(person("ada"))
	expect(t, "a player has the first claim", r.Seat(person("ada")).Name, "ada")
	expect(t, "the watcher makes way", early.Name, "ada 2")
	names := map[string]bool{"ada": true, early.Name: true}
	for range 2000 {
		names[r.Watch(person("ada")).Name] = true
	}
	expect(t, "names", len(names), 2002)
	r.Spoke(early)
	audience := r.Audience()
	expect(t, "listed", len(audience.Watchers), protocol.MaxListedWatchers)
	expect(t, "the last to speak", audience.Watchers[0], protocol.Person{ID: early.ID, Name: "ada 2"})
	r.Unwatch(early)
	expect(t, "the name is free", r.nameTaken("ada 2"), false)
}

func TestAStateThatContradictsItselfIsRefused(t *testing.T) {
	for _, seats := range [][]Seat{{{ID: 0}}, {{ID: 3}}, {{ID: 1}, {ID: 1}}, {{ID: 1, Color: -1}}} {
		_, sound := Restore(State{LastID: 2, Seats: seats}, start)
		expect(t, fmt.Sprint(seats), sound, false)
	}
}
