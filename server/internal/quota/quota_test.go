package quota

import (
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/protocol"
)

var defaults = Limits{PerAddress: 64, Rooms: 10_000, Bots: 20_000, Cells: 32_000_000, Watchers: 5000, Processors: 2}

func (q *Quota) at(address string) *Account { return q.Account(netip.MustParseAddr(address)) }

func expect(t *testing.T, refusal *protocol.Error, code protocol.Code, says string) {
	t.Helper()
	if refusal == nil || refusal.Code != code || !strings.Contains(refusal.Message, says) {
		t.Fatalf("got %+v, want %s about %q", refusal, code, says)
	}
}

func TestWhichAddressesAreOne(t *testing.T) {
	for _, test := range []struct {
		first, second string
		same          bool
	}{
		{"192.0.2.1", "192.0.2.1", true},
		{"192.0.2.1", "::ffff:192.0.2.1", true},
		{"192.0.2.1", "192.0.2.2", false},
		{"2001:db8::1", "2001:db8::ffff", true},
		{"2001:db8::1", "2001:db8:0:1::1", false},
	} {
		if q := New(defaults); (q.at(test.first) == q.at(test.second)) != test.same {
			t.Errorf("%+v is not so", test)
		}
	}
}

func TestAnOwnerIsTheSameOnEveryNodeAndInEveryVersion(t *testing.T) {
	q := New(defaults)
	if a := q.at("192.0.2.1"); a.Owner() != "2ebab698a901d6ac" || q.AccountOf(a.Owner()) != a {
		t.Errorf("the owner is %q", a.Owner())
	}
}

func TestReleasingTwiceFreesOneConnection(t *testing.T) {
	a := New(Limits{PerAddress: 2}).at("192.0.2.1")
	release, _ := a.Connect()
	_, _ = a.Connect()
	release()
	release()
	if _, refusal := a.Connect(); refusal != nil {
		t.Fatal(refusal)
	}
	_, refusal := a.Connect()
	expect(t, refusal, protocol.CodeTooManyConnections, "2 connections")
}

func allowed(charge func() *protocol.Error) (n int) {
	for n < 5000 && charge() == nil {
		n++
	}
	return n
}

func rates(a *Account) [3]int { return [3]int{allowed(a.NewRoom), allowed(a.Request), allowed(a.Join)} }

func TestRatesRefillAndOnlyIdleAddressesAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := defaults
		limits.PerAddress = 30
		q := New(limits)
		a := q.at("192.0.2.1")
		if got := rates(a); got != [3]int{120, 1000, 960} {
			t.Fatalf("at once: %v", got)
		}
		time.Sleep(time.Second)
		if got := rates(a); got != [3]int{2, 100, 10} {
			t.Fatalf("a second later: %v", got)
		}
		expect(t, a.Join(), protocol.CodeShareUsed, "600 joins a minute")

		_, _ = q.at("192.0.2.2").Connect()
		owned := q.Restore(q.at("192.0.2.3"), Usage{Rooms: 1})
		_, _ = owned.Admit(q.at("192.0.2.4"), Entrant{})
		time.Sleep(2 * forgetAfter)
		q.at("192.0.2.5")
		if _, kept := q.accounts[a.Owner()]; kept || len(q.accounts) != 4 {
			t.Fatalf("remembered: %v", q.accounts)
		}
	})
}

func TestWhoHasNoShares(t *testing.T) {
	lifted, inClient := defaults, defaults
	lifted.PerAddress, inClient.NoShares = 0, true
	for who, test := range map[string]struct {
		limits  Limits
		address netip.Addr
		rates   [3]int
	}{
		"anyone, with the limits lifted": {lifted, netip.MustParseAddr("192.0.2.1"), [3]int{5000, 5000, 5000}},
		"this process":                   {defaults, netip.Addr{}, [3]int{5000, 5000, 5000}},
		"a guest of a client":            {inClient, netip.MustParseAddr("192.0.2.1"), [3]int{128, 1000, 5000}},
	} {
		synctest.Test(t, func(t *testing.T) {
			q := New(test.limits)
			a := q.Account(test.address)
			r, refusal := q.Reserve(a, Usage{defaults.Rooms, defaults.Bots, defaults.Cells})
			if got := rates(a); refusal != nil || got != test.rates || a.Owner() != "" || r.Meter.Account() != nil {
				t.Errorf("%s: got %v and %v, as owner %q", who, refusal, got, a.Owner())
			}
		})
	}
}

func TestAnAddressGetsAQuarterAndATinyServerIsSimplyFull(t *testing.T) {
	for _, test := range []struct {
		limits Limits
		room   Usage
		fit    int
		code   protocol.Code
		says   string
	}{
		{defaults, Usage{1, 0, 25}, 2500, protocol.CodeShareUsed, "share of 2500 rooms"},
		{defaults, Usage{1, 100, 4096}, 50, protocol.CodeShareUsed, "share of 5000 bots"},
		{defaults, Usage{1, 0, 65536}, 122, protocol.CodeShareUsed, "share of 8000000 board cells"},
		{Limits{PerAddress: 64, Rooms: 3, Bots: 100, Cells: 9000}, Usage{1, 4, 600}, 3, protocol.CodeServerFull, "limit of 3 rooms"},
		{Limits{PerAddress: 64, Rooms: 9, Bots: 100, Cells: 9000}, Usage{1, 4, 600}, 4, protocol.CodeShareUsed, "share of 4 rooms"},
		{Limits{PerAddress: 64, Rooms: 9, Bots: 150, Cells: 70_000}, Usage{1, 100, 65536}, 1, protocol.CodeServerFull, "limit of 150 bots"},
	} {
		q := New(test.limits)
		fit := allowed(func() *protocol.Error {
			_, refusal := q.Reserve(q.at("192.0.2.1"), test.room)
			return refusal
		})
		expect(t, q.Check(q.at("192.0.2.1"), test.room), test.code, test.says)
		if neighbour := q.Check(q.at("192.0.2.2"), test.room); fit != test.fit || (neighbour == nil) != (test.code == protocol.CodeShareUsed) {
			t.Errorf("%s: %d fit, and a neighbour got %v", test.says, fit, neighbour)
		}
	}
}

func TestARoomKeepsToItsOwnersShareAsItChanges(t *testing.T) {
	q := New(defaults)
	a, b := q.at("192.0.2.1"), q.at("192.0.2.2")
	restored := q.Restore(a, Usage{1, 6000, 600})
	expect(t, restored.Resize(Usage{1, 6001, 600}), protocol.CodeShareUsed, "bots")
	if refusal := restored.Resize(Usage{1, 5500, 900}); refusal != nil {
		t.Fatalf("shrinking got %v", refusal)
	}
	small, _ := q.Reserve(b, Usage{1, 4, 600})
	_, refusal := small.Transfer(a)
	expect(t, refusal, protocol.CodeShareUsed, "bots")

	restored.Release()
	undo, refusal := small.Transfer(a)
	if refusal != nil || a.used != (Usage{1, 4, 600}) || !b.idle() {
		t.Fatalf("got %v, and they use %v and %v", refusal, a.used, b.used)
	}
	pass, _ := small.Admit(b, Entrant{})
	small.Release()
	undo()
	pass.Disconnect()
	if !a.idle() || !b.idle() || b.heldSeats != 0 || q.Used() != (Usage{}) {
		t.Errorf("left over: %v, %v and %v", a.used, b.used, q.Used())
	}
}

func TestHeldSeatsAreBoundedInEachRoomAndInAll(t *testing.T) {
	q := New(defaults)
	a, ada := q.at("192.0.2.1"), Entrant{Player: "token", Name: "ada"}
	dropIn := func(r *Reservation, e Entrant) *protocol.Error {
		pass, refusal := r.Admit(a, e)
		pass.Disconnect()
		return refusal
	}
	first := q.Restore(nil, Usage{})
	_ = dropIn(first, ada)
	if n := allowed(func() *protocol.Error { return dropIn(first, Entrant{}) }); n != 7 {
		t.Errorf("%d more seats in one room", n)
	}
	if n := allowed(func() *protocol.Error { return dropIn(q.Restore(nil, Usage{}), Entrant{}) }); n != 192-8 {
		t.Errorf("%d more seats in all", n)
	}
	expect(t, q.Check(a, Usage{Rooms: 1}), protocol.CodeShareUsed, "192 held seats")
	expect(t, dropIn(q.Restore(nil, Usage{}), Entrant{Resuming: true}), protocol.CodeShareUsed, "192 held seats")
	for _, e := range []Entrant{ada, {Resuming: true}, {Watching: true}} {
		if _, refusal := first.Admit(a, e); refusal != nil {
			t.Errorf("%+v got %v", e, refusal)
		}
	}
}
