package quota

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestACodeIsGuessedAtNoMoreOftenThanTheManualSays(t *testing.T) {
	for addresses, most := range map[int]int{1: 210, 500: 30_100} {
		synctest.Test(t, func(t *testing.T) {
			q, guesses := New(Limits{PerAddress: 64}), 0
			for range 5*60 + 1 {
				for i := range addresses {
					account := q.Account(netip.AddrFrom4([4]byte{10, 0, byte(i >> 8), byte(i)}))
					for account.Link() == nil && q.Guess() == nil {
						guesses++
					}
				}
				time.Sleep(time.Second)
			}
			if guesses > most || guesses < most/2 {
				t.Errorf("%d addresses guess %d times in five minutes, want up to %d", addresses, guesses, most)
			}
		})
	}
}
