package quota

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/protocol"
)

func TestWhichAddressesShareALimit(t *testing.T) {
	for _, test := range []struct {
		first, second string
		shared        bool
	}{
		{"192.0.2.1", "192.0.2.1", true},
		{"192.0.2.1", "::ffff:192.0.2.1", true},
		{"192.0.2.1", "192.0.2.2", false},
		{"2001:db8::1", "2001:db8::ffff", true},
		{"2001:db8::1", "2001:db8:0:1::1", false},
	} {
		q := New(1)
		if _, refusal := q.Connect(netip.MustParseAddr(test.first)); refusal != nil {
			t.Fatal(refusal)
		}
		if _, refusal := q.Connect(netip.MustParseAddr(test.second)); (refusal != nil) != test.shared {
			t.Errorf("%s after %s: got %v", test.second, test.first, refusal)
		}
	}
}

func TestReleasingTwiceFreesOneConnection(t *testing.T) {
	q, addr := New(2), netip.MustParseAddr("192.0.2.1")
	release, _ := q.Connect(addr)
	_, _ = q.Connect(addr)
	release()
	release()
	if _, refusal := q.Connect(addr); refusal != nil {
		t.Fatal(refusal)
	}
	if _, refusal := q.Connect(addr); refusal == nil || refusal.Code != protocol.CodeTooManyConnections {
		t.Fatalf("got %v", refusal)
	}
}

func allowed(charge func(netip.Addr) *protocol.Error, addr netip.Addr) (n int) {
	for n < 5000 && charge(addr) == nil {
		n++
	}
	return n
}

func TestRatesRefillAndQuietAddressesAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, addr := New(30), netip.MustParseAddr("192.0.2.1")
		if rooms, requests := allowed(q.NewRoom, addr), allowed(q.Request, addr); rooms != 120 || requests != 1000 {
			t.Fatalf("at once: %d rooms and %d requests", rooms, requests)
		}
		time.Sleep(time.Second)
		if rooms, requests := allowed(q.NewRoom, addr), allowed(q.Request, addr); rooms != 2 || requests != 100 {
			t.Fatalf("a second later: %d rooms and %d requests", rooms, requests)
		}
		_, _ = q.Connect(netip.MustParseAddr("192.0.2.2"))
		time.Sleep(2 * forgetAfter)
		_ = q.Request(netip.MustParseAddr("192.0.2.3"))
		if _, kept := q.used[network(addr)]; kept || len(q.used) != 2 {
			t.Fatalf("remembered: %v", q.used)
		}
	})
}

func TestZeroLiftsEveryLimitAndThisProcessHasNone(t *testing.T) {
	for q, addr := range map[*Quota]netip.Addr{New(0): netip.MustParseAddr("192.0.2.1"), New(1): {}} {
		if rooms, requests := allowed(q.NewRoom, addr), allowed(q.Request, addr); rooms != 5000 || requests != 5000 {
			t.Errorf("%v: %d rooms and %d requests", addr, rooms, requests)
		}
	}
}
