package members

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/protocol"
)

const password = "café 7B"

var school, home = netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")

func expect(t *testing.T, l *Lock, from netip.Addr, typed string, want protocol.Code) {
	t.Helper()
	var got protocol.Code
	if refusal := l.Try(from, typed); refusal != nil {
		got = refusal.Code
	}
	if got != want {
		t.Fatalf("%q from %v gets %q, want %q", typed, from, got, want)
	}
}

func TestThePasswordIsKnownHoweverItIsTyped(t *testing.T) {
	l := NewLock(password, "secret")
	for _, typed := range []string{password, " café 7B\r\n", "cafe\u0301\u00a07B", "ｃａｆé\u3000７Ｂ", l.Key(), "https://example.org/key/" + l.Key() + "/r/otter"} {
		expect(t, l, home, typed, "")
	}
	for _, typed := range []string{"café 7b", "café", "cafe 7B", password + "\x00", l.ID(), NewLock("old", "secret").Key()} {
		expect(t, l, home, typed, protocol.CodeWrongPassword)
	}
	expect(t, l, home, " ", protocol.CodeMembersOnly)
}

func TestTheKeyNeedsBothThePasswordAndTheSecret(t *testing.T) {
	l := NewLock(password, "secret")
	if !protocol.IsKey(l.Key()) || !l.Opens(NewLock(password, "secret").Key()) {
		t.Errorf("the key %q is malformed, or differs between nodes", l.Key())
	}
	for _, key := range []string{"", password, NewLock(password, "other").Key(), NewLock("other", "secret").Key()} {
		if l.Opens(key) {
			t.Errorf("%q opens the lock", key)
		}
	}
}

func TestAPasswordMustBeOneThatCanBeTyped(t *testing.T) {
	for text, good := range map[string]bool{
		password: true, "七年级\n": true, " ": false, "two\nlines": false, "caf\xe9": false, strings.Repeat("x", protocol.MaxPasswordRunes+1): false,
	} {
		if err := CheckPassword(text); (err == nil) != good {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestTyposLockNoClassOut(t *testing.T) {
	l := NewLock(password, "secret")
	for pupil := range 30 {
		for typo := range 3 {
			expect(t, l, school, fmt.Sprint("typo", pupil, typo), protocol.CodeWrongPassword)
		}
		expect(t, l, school, password, "")
	}
	for range 1000 {
		expect(t, l, school, "last term's", protocol.CodeWrongPassword)
	}
	expect(t, l, school, password, "")
}

func TestGuessingStopsTypedPasswordsFromThatAddressForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLock(password, "secret")
		household := func(i int) netip.Addr { return netip.MustParseAddr(fmt.Sprintf("2001:db8::%x", i)) }
		for i := range addressBurst {
			expect(t, l, household(i), fmt.Sprint(i), protocol.CodeWrongPassword)
		}
		expect(t, l, household(0), "one more", protocol.CodeTooManyGuesses)
		expect(t, l, household(0), password, protocol.CodeTooManyGuesses)
		expect(t, l, household(0), l.Key(), "")
		expect(t, l, home, password, "")
		time.Sleep(addressEvery + time.Millisecond)
		expect(t, l, household(0), password, "")
	})
}

func TestManyAddressesShareOneLimitAndAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, from := NewLock(password, "secret"), school
		for range serverBurst {
			from = from.Next()
			expect(t, l, from, "guess", protocol.CodeWrongPassword)
		}
		expect(t, l, from.Next(), "guess", protocol.CodeTooManyGuesses)
		time.Sleep(2 * time.Minute)
		if expect(t, l, school, password, ""); len(l.guesses.byNetwork) != 0 {
			t.Errorf("%d addresses are still remembered", len(l.guesses.byNetwork))
		}
	})
}
