package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"snake.example/snake/protocol"
)

const clubPassword = "sesame 芝麻 $7"

// membersLink returns the invitation in a server's greeting, and its key.
func membersLink(t testing.TB, s *testServer) (link, key string) {
	t.Helper()
	link = regexp.MustCompile(`in a browser +(\S+)`).FindStringSubmatch(s.Stdout())[1]
	if _, key = protocol.CutKey(link); key == "" {
		t.Fatalf("the invitation %s holds no key", link)
	}
	return link, key
}

// inSource returns the first group of each match in a folder's Go files, tests apart.
func inSource(t testing.TB, folder, pattern string) (found []string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(projectRoot, folder, "*.go"))
	for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(source), -1) {
			found = append(found, match[1])
		}
	}
	return found
}

// everyPath returns the paths of the server's route table, every word that the
// page's routes could compare a path with, and the files that the page names.
func everyPath(t testing.TB, member site, id string) []string {
	paths := map[string]bool{"/metrics": true, "/debug/pprof/": true, "/healthz/../api/v1/rooms": true, "/healthz/": true, "//api/v1/rooms": true}
	for _, pattern := range inSource(t, "server/internal/api", `"(?:[A-Z]+ )?(/[\w/{}.$]*)"`) {
		paths[regexp.MustCompile(`\{.*?\}`).ReplaceAllString(pattern, id)] = true
	}
	for _, word := range inSource(t, "client/web", `"/?([a-z][a-z.]*)/?"`) {
		paths["/"+word+"?link=x"], paths["/"+word+"/otter"] = true, true
	}
	for _, file := range regexp.MustCompile(`"(assets/[^"]+)"`).FindAllStringSubmatch(member.Get("/").Body, -1) {
		paths["/"+file[1]] = true
	}
	return slices.Sorted(maps.Keys(paths))
}

func TestAStrangerGetsOnlyTheLoginPageAndTheHealthChecks(t *testing.T) {
	t.Parallel()
	s := startSSHServer(t, "--password", clubPassword, "--path-prefix", "/club", "--log-level", "debug", "--max-per-address", "0")
	link, key := membersLink(t, s.testServer)
	member := s.With(protocol.KeyHeader, key)
	crashSolo(siteAt(t, link), "otter", `"name":"ada"`, "")
	var stored protocol.ReplayList
	eventually(t, "a replay", func() bool { member.GetJSON("/api/v1/replays", &stored); return len(stored.Replays) > 0 })
	replay, paths := stored.Replays[0].ID, everyPath(t, member, stored.Replays[0].ID)

	// The walk is worth something only if members find things along it.
	open := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return member.As(adasToken).Get(path).Status != http.StatusOK })
	mustContain(t, strings.Join(open, " "), "/ ", "/api/v1/rooms", "/api/v1/replays/"+replay, "/r/otter", "/tv/otter", "/qr.svg", "/main.js")

	loginPage, refusal := s.Get("/").Body, s.Get("/api/v1/rooms").Body
	mustContain(t, loginPage, "Members only", `type="password"`)
	mustContain(t, refusal, `"members_only"`)
	oldKey, cookie := strings.Repeat("a", protocol.KeyLength), siteAt(t, link).Get("/").Header.Get("Set-Cookie")
	cookieName, _, _ := strings.Cut(cookie, "=")
	insistent := siteAt(t, s.URL+"/club").As(adasToken).With(protocol.KeyHeader, oldKey).With("Cookie", cookieName+"="+oldKey).With("Snake-Hop", "e30.x")
	for _, stranger := range []site{s.site, insistent} {
		for _, path := range paths {
			for _, method := range []string{"GET", "POST", "PUT", "DELETE", "OPTIONS"} {
				got := stranger.Request(method, path, "{}")
				switch {
				case path == "/healthz" || path == "/readyz":
					if method == http.MethodGet {
						expectStatus(t, got, http.StatusOK)
					}
				case got.Status != http.StatusUnauthorized || got.Body != loginPage && got.Body != refusal || got.Header.Get("Set-Cookie") != "":
					t.Errorf("%s %s gives a stranger %d:\n%.200s", method, path, got.Status, got.Body)
				}
			}
		}
		handshake := stranger.With("Connection", "Upgrade").With("Upgrade", "websocket").
			With("Sec-WebSocket-Version", "13").With("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==")
		expectStatus(t, handshake.Get("/ws?room=otter"), http.StatusUnauthorized, "members_only")
		expectStatus(t, stranger.Get("/key/"+oldKey+"/api/v1/rooms"), http.StatusUnauthorized, "members_only")
		if got := stranger.Get("/key/" + oldKey + "/r/otter"); got.Body != "" || got.Header.Get("Set-Cookie") != "" {
			t.Errorf("an old link gives %+v", got)
		}
	}

	for _, sshKey := range []string{"", newSSHKey(t)} {
		for _, user := range []string{"ada", "ada+" + oldKey} {
			got := runProgram(t, scratchEnv(t), need(t, "ssh"), s.args(sshKey, "-o", "BatchMode=yes", "-tt", user+"@127.0.0.1", "otter")...)
			if got.Stdout != "" || !strings.Contains(got.Stderr, "Permission denied") {
				t.Errorf("SSH gives %s %+v", user, got)
			}
		}
	}
	s.Stop()
	if log := s.stderr.String(); strings.Contains(log, key) || strings.Contains(s.Output(), "sesame") {
		t.Errorf("a secret is in the output:\n%s", s.Output())
	}
}

func TestSSHAndTheWebShareALimitOnGuessesThatSparesInvitations(t *testing.T) {
	t.Parallel()
	s, sshKey := startSSHServer(t, "--password", clubPassword), newSSHKey(t)
	link, key := membersLink(t, s.testServer)
	mustContain(t, s.Stdout(), " $USER+"+key+"@127.0.0.1\n")
	ada := s.Visit(sshKey, "ada@127.0.0.1", "-t", "otter")
	ada.AwaitText("Members only", "Password / 密码:")
	ada.Type("open up\n")
	ada.AwaitText("not this server's password", "密码不对")
	ada.Type(clubPassword + "\n")
	ada.AwaitText("otter", "ada")

	const overSSH, allowed = 60, 100
	guesses := 0
	guess := func() (string, error) { guesses++; return fmt.Sprint("guess ", guesses), nil }
	for guesses < overSSH {
		_, err := ssh.Dial("tcp", "127.0.0.1:"+s.port, &ssh.ClientConfig{
			User: "eve", Auth: []ssh.AuthMethod{ssh.RetryableAuthMethod(ssh.PasswordCallback(guess), 5)}, HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		})
		if err == nil || !strings.Contains(err.Error(), "unable to authenticate") {
			t.Fatalf("a wrong password gives %v", err)
		}
	}
	for status := 0; status != http.StatusTooManyRequests && guesses < overSSH+allowed; {
		wrong, _ := guess()
		status = s.Request(http.MethodPost, "/api/v1/login", fmt.Sprintf(`{"password":%q}`, wrong)).Status
	}
	if guesses < allowed || guesses == overSSH+allowed {
		t.Fatalf("guessing ended after %d tries", guesses)
	}
	expectStatus(t, fromLoopback(s.site, 2).Request(http.MethodPost, "/api/v1/login", fmt.Sprintf(`{"password":%q}`, clubPassword)), http.StatusOK, key)
	siteAt(t, link).Join("otter", `"name":"bob"`)
	s.Visit("", "-t", "cy+"+key+"@127.0.0.1", "otter").AwaitText("ada", "bob", "cy")
}

func TestMembersAreForwardedBetweenNodes(t *testing.T) {
	t.Parallel()
	nodes := startClusterNodes(t, startPostgres(t), 2, "--password", clubPassword)
	first, key := membersLink(t, nodes[0])
	siteAt(t, first).Join("otter", `"name":"ada"`)
	second := nodes[1].URL + protocol.KeyPath + key
	if bob := siteAt(t, second).Join("otter", `"name":"bob","intent":"existing"`); bob.Invite.URL != second+"/r/otter" || bob.Invite.TV != second+"/tv/otter" {
		t.Errorf("the invitation is %+v", bob.Invite)
	}
}

func TestABrowserIsAskedOnceAndAgainWhenThePasswordChanges(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--password", clubPassword, "--path-prefix", "/club")
	link, _ := membersLink(t, s)
	room, b := s.URL+"/club/r/otter", startBrowser(t)
	b.Enter(link+"/r/otter", "ada")
	b.AwaitText(link + "/r/otter")
	b.Await(`location.href === %q && document.cookie === "" && document.referrer === "" && document.querySelector(".invitation img").naturalWidth > 0`, room)
	b.ExpectNoComplaints()
	cookie := siteAt(t, link).With("Origin", "https://"+s.Address).Get("").Header.Get("Set-Cookie")
	mustContain(t, cookie, "Path=/club/;", "HttpOnly", "Secure", "SameSite=Lax")

	s.Args[1] = "next term"
	s.Restart()
	b.AwaitText("Members only")
	b.Open(link+"/r/otter?from=mail#top", "Members only")
	for _, step := range [][2]string{{clubPassword, "not the password"}, {"next term", "otter"}} {
		b.Await(`document.activeElement.type === "password"`)
		b.Call("Input.insertText", fields{"text": step[0]}, nil)
		b.Click("Come in")
		b.AwaitText(step[1])
	}
	b.Await(`location.href.startsWith(%q)`, room)
	mustContain(t, s.With("Accept-Language", "fr, zh-CN;q=0.8, en;q=0.5").Get("/").Body, "仅限成员")
	foreignForm := s.With("Origin", "https://other.example").With("Content-Type", "application/x-www-form-urlencoded")
	expectStatus(t, foreignForm.Request(http.MethodPost, "/", "password=next+term"), http.StatusForbidden)

	s.Args = s.Args[2:]
	s.Restart()
	expectStatus(t, siteAt(t, link).Get("/api/v1/rooms"), http.StatusOK)
}

func TestTheClientAsksOnceAndKeepsTheKey(t *testing.T) {
	t.Parallel()
	s, env := startServer(t, "--password", clubPassword), clientEnv(t)
	old, _ := membersLink(t, s)
	scores := func(env []string, args ...string) outcome {
		return runCommand(t, env, "snake-client", append([]string{"scores"}, args...)...)
	}
	mustContain(t, scores(env, s.Address).Stderr, "members only")
	mustSucceed(t, scores(env, old))
	mustSucceed(t, scores(env, s.Address))
	mustContain(t, runCommand(t, env, "snake-client", "replay", s.URL+"/replay/gone", "--json").Stderr, "no such replay")
	startProcess(t, env, binary(t, "snake-client"), "bot", s.Address, "--room", "otter", "--", need(t, "cat")).AwaitOutput(old + "/r/otter")

	s.Args[1] = "next term"
	s.Restart()
	mustContain(t, scores(env, old, "--password", clubPassword).Stderr, "not this server's password")
	mustSucceed(t, scores(append(clientEnv(t), "SNAKE_PASSWORD=next term"), s.Address))
	asked := startTerminal(t, 80, 24, env, binary(t, "snake-client"), "scores", s.Address)
	asked.AwaitText("is for members only. Password:")
	asked.Type("next term\n")
	if asked.Wait() != 0 || strings.Contains(asked.Screen(), "next term") {
		t.Errorf("the terminal shows:\n%s", asked.Screen())
	}
	// An old link must not cost a member the key that works.
	mustSucceed(t, scores(env, old))
	mustSucceed(t, scores(env, s.Address))
}

func TestReleasedClientsAreToldWhyAndGetInByTheLink(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		s, program := startServer(t, "--password", clubPassword), old.binary(t, "snake-client")
		link, _ := membersLink(t, s)
		mustContain(t, runProgram(t, clientEnv(t), program, s.Address).Stderr, "members only", "snake-client LINK")
		startTerminal(t, 80, 24, clientEnv(t), program, link+"/r/otter", "--name", "ada").AwaitText("otter", "ada")
	})
}
