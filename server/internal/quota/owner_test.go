package quota

import "testing"

func TestAnOwnerDependsOnTheSecret(t *testing.T) {
	owner := func(secret string) string { return New(Limits{PerAddress: 2, Secret: secret}).at("192.0.2.1").Owner() }
	if one, again, other := owner("one"), owner("one"), owner("other"); one != again || one == other {
		t.Errorf("got %s and %s under one secret, and %s under another", one, again, other)
	}
}
