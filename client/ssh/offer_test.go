package ssh

import (
	"context"
	"net"
	"path/filepath"
	"testing"

	"golang.org/x/crypto/ssh"
)

// shownKey logs in as a client that knows these kinds of host key, in this order.
func shownKey(t *testing.T, s *Server, kinds ...string) (shown ssh.PublicKey) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() { _ = s.Serve(listener) }()
	c, err := ssh.Dial("tcp", listener.Addr().String(), &ssh.ClientConfig{
		Auth:              []ssh.AuthMethod{ssh.KeyboardInteractive(nil)},
		HostKeyAlgorithms: kinds,
		HostKeyCallback:   func(_ string, _ net.Addr, key ssh.PublicKey) error { shown = key; return nil },
	})
	if err != nil {
		t.Fatalf("%v: %v", kinds, err)
	}
	c.Close()
	return shown
}

func TestEachClientIsShownTheFirstHostKeyThatItKnows(t *testing.T) {
	config := Config{Game: &countingGame{}, HostKeyFile: filepath.Join(t.TempDir(), "key")}
	fingerprints := map[string]string{}
	for range 2 {
		s, err := New(config)
		if err != nil {
			t.Fatal(err)
		}
		for _, test := range []struct {
			kinds []string
			want  string
		}{
			{[]string{ssh.KeyAlgoRSASHA256, ssh.KeyAlgoECDSA256, ssh.KeyAlgoED25519}, ssh.KeyAlgoED25519},
			{[]string{ssh.KeyAlgoRSASHA256, ssh.KeyAlgoECDSA256}, ssh.KeyAlgoECDSA256},
			{[]string{ssh.KeyAlgoECDSA384, ssh.KeyAlgoRSASHA512}, ssh.KeyAlgoRSA},
			{[]string{ssh.KeyAlgoRSA}, ssh.KeyAlgoRSA},
		} {
			key := shownKey(t, s, test.kinds...)
			before, now := fingerprints[test.want], ssh.FingerprintSHA256(key)
			if fingerprints[test.want] = now; key.Type() != test.want || before != "" && before != now {
				t.Errorf("%v is shown the %s key %s, after %q", test.kinds, key.Type(), now, before)
			}
		}
		if all := s.hostKeysFor(nil); len(all) != 3 {
			t.Errorf("a client that makes no offer is shown %d keys", len(all))
		}
		_ = s.Shutdown(context.Background())
	}
}
