package e2e

import (
	"net"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// An sshServer is a snake-server with --ssh, and a user's record of its host key.
type sshServer struct {
	*testServer
	port, knownHosts string
}

func startSSHServer(t testing.TB, args ...string) sshServer {
	t.Helper()
	need(t, "ssh")
	address := freeAddress(t)
	_, port, _ := net.SplitHostPort(address)
	return sshServer{startServer(t, append(args, "--ssh", address)...), port, filepath.Join(t.TempDir(), "known_hosts")}
}

// args are those of OpenSSH for a user with this key file, or with none.
func (s sshServer) args(key string, rest ...string) []string {
	identity := []string{"-o", "PubkeyAuthentication=no"}
	if key != "" {
		identity = []string{"-i", key, "-o", "IdentitiesOnly=yes"}
	}
	return slices.Concat([]string{"-F", "none", "-p", s.port, "-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile=" + s.knownHosts}, identity, rest)
}

func (s sshServer) Visit(key string, rest ...string) *terminal {
	t := s.site.t
	t.Helper()
	return startTerminal(t, 80, 24, scratchEnv(t), need(t, "ssh"), s.args(key, rest...)...)
}

func newSSHKey(t testing.TB) string {
	t.Helper()
	key := filepath.Join(t.TempDir(), "key")
	if output, err := exec.Command(need(t, "ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", key).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return key
}

func TestAnSSHKeyOwnsItsSavesAcrossARestart(t *testing.T) {
	t.Parallel()
	s, key := startSSHServer(t), newSSHKey(t)
	choose := func(key, entry string) *terminal {
		c := s.Visit(key, "ada@127.0.0.1")
		c.AwaitText("Press any key")
		c.Press("Space")
		c.AwaitText("Quick race", "ada")
		c.Press(entry)
		return c
	}
	first := choose(key, "2")
	first.AwaitText("Pond")
	first.Press("2")
	first.AwaitText("Normal")
	first.Press("Enter")
	first.AwaitText("0:01")
	fingerprint := regexp.MustCompile(`SHA256:[^)\s]+`).FindString(s.Stdout())

	s.Restart()
	first.AwaitText("The server is stopping")
	if fingerprint == "" || !strings.Contains(s.Stdout(), fingerprint) {
		t.Errorf("the host key was %q, and is now in:\n%s", fingerprint, s.Stdout())
	}
	choose(key, "4").AwaitText("Pond", "X delete")
	choose(newSSHKey(t), "4").AwaitText("No saved games")
}

func TestSSHOffersTheGameAndNothingElse(t *testing.T) {
	t.Parallel()
	s := startSSHServer(t)
	for wants, args := range map[string][]string{
		"connect with ssh -t":           {"-T", "ada@127.0.0.1", "echo hello"},
		"subsystem request failed":      {"-s", "ada@127.0.0.1", "sftp"},
		"administratively prohibited":   {"-W", s.Address, "ada@127.0.0.1"},
		"remote port forwarding failed": {"-o", "ExitOnForwardFailure=yes", "-N", "-R", freeAddress(t) + ":" + s.Address, "ada@127.0.0.1"},
	} {
		ssh := startProcess(t, scratchEnv(t), need(t, "ssh"), s.args("", args...)...)
		if ssh.Wait() == 0 {
			t.Errorf("ssh %v succeeded", args)
		}
		mustContain(t, ssh.Output(), wants)
	}
	c := s.Visit("", "ada@127.0.0.1")
	c.AwaitText("Press any key")
	c.Press("Space")
	c.AwaitText("Rooms")
	c.Press("3")
	if rooms := strings.ToLower(c.AwaitText("Make a room")); strings.Contains(rooms, "address") || strings.Contains(rooms, "host") {
		t.Errorf("a visitor is offered another server:\n%s", rooms)
	}
}

func TestSSHCountsAgainstTheLimitOfAnAddress(t *testing.T) {
	t.Parallel()
	s := startSSHServer(t, "--max-per-address", "1")
	s.Visit("", "-t", "ada@127.0.0.1", "otter").AwaitText("room otter", "Invite friends")
	s.Visit("", "lin@127.0.0.1").AwaitText("Received disconnect", "connection")
	if _, refusal := s.TryJoin("otter", `"name":"lin"`); refusal == nil {
		t.Error("a websocket from the same address was let in")
	}
}

func TestSSHWatchesARoomAndFollowsALink(t *testing.T) {
	t.Parallel()
	s := startSSHServer(t)
	s.Join("friday", `"name":"lin"`)
	s.Visit("", "-t", "ada@127.0.0.1", "friday", "--watch").AwaitText("room friday", "lin")
	host := s.Join("den", `"name":"bob","options":{"private":true}`)
	s.Visit("", "-t", "ada@127.0.0.1", "http://"+s.Address+"/r/"+host.Joined.Room).AwaitText("bob", "ada")
	if rooms := decodeAs[protocol.RoomList](t, []byte(s.Get("/api/v1/rooms").Body)).Rooms; len(rooms) != 1 || rooms[0].Players != 1 {
		t.Errorf("the public rooms are %+v", rooms)
	}
}

func TestSSHPlayersRoomsAreChargedToTheirAddress(t *testing.T) {
	t.Parallel()
	s := startSSHServer(t, "--max-rooms", "16")
	s.Visit("", "-t", "ada@127.0.0.1", "friday").AwaitText("room friday", "Invite friends")
	for _, room := range []string{"second", "third", "fourth"} {
		s.Join(room, `"name":"lin"`)
	}
	expectRefusal(t, s.site, "fifth", `"name":"lin"`, protocol.CodeShareUsed, "share of 4 rooms")
}
