package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	// patience bounds every wait. Only a failing test uses it up, so it is
	// generous enough for a machine under load.
	patience = 60 * time.Second

	projectRoot = "../../.."
)

// suite is what all tests of one run share.
var suite struct {
	binaries string   // a folder
	builds   sync.Map // path to func() error
	lastPort atomic.Int32
	chromium sharedChromium
}

func TestMain(m *testing.M) {
	// These tests mostly wait, so more can run at once than there are cores.
	if err := flag.Set("test.parallel", "12"); err != nil {
		panic(err)
	}
	var err error
	if suite.binaries, err = os.MkdirTemp("", "snake-e2e"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(suite.binaries)
	defer suite.chromium.Stop()
	suite.lastPort.Store(10_000 + rand.Int32N(20_000))
	bypassPythonShim()
	m.Run()
}

// bypassPythonShim puts the interpreter itself on the PATH, ahead of a version
// manager's script, which takes longer to start than most bots take to play.
func bypassPythonShim() {
	shim, _ := exec.LookPath("python3") // the tests that need it say if it is missing
	interpreter, err := exec.Command(shim, "-c", "import sys; print(sys.executable, end='')").Output()
	folders := filepath.SplitList(os.Getenv("PATH"))
	if at := slices.Index(folders, filepath.Dir(shim)); err == nil && at >= 0 {
		os.Setenv("PATH", strings.Join(slices.Insert(folders, at, filepath.Dir(string(interpreter))), string(os.PathListSeparator)))
	}
}

// binary returns the path of one of our commands, building it on first use.
// Under go test -race it has the race detector too.
func binary(t testing.TB, name string) string {
	t.Helper()
	return builtBinary(t, name, underRaceDetector())
}

// plainBinary is binary without the race detector, for a test of memory or pace.
func plainBinary(t testing.TB, name string) string {
	t.Helper()
	return builtBinary(t, name, false)
}

func builtBinary(t testing.TB, name string, race bool) string {
	t.Helper()
	path := executable(filepath.Join(suite.binaries, fmt.Sprint("race-", race)), name)
	makeOnce(t, path, func() error { return build(name, path, race) })
	return path
}

func executable(folder, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(folder, name)
}

// makeOnce lets the first test that needs path make it, while the others wait.
func makeOnce(t testing.TB, path string, create func() error) {
	t.Helper()
	once, _ := suite.builds.LoadOrStore(path, sync.OnceValue(create))
	if err := once.(func() error)(); err != nil {
		t.Fatal(err)
	}
}

func build(name, path string, race bool) error {
	command := exec.Command("go", "build", fmt.Sprint("-race=", race), "-ldflags=-s -w", "-o", path, "./cmd/"+name)
	command.Dir = projectRoot
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", name, err, output)
	}
	return dependOnSource()
}

// dependOnSource reads every folder of the project. go test reuses a result
// until something that the test itself read has changed, and it can't see what
// the compiler read.
func dependOnSource() error {
	return filepath.WalkDir(projectRoot, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == ".git" || entry.Name() == "node_modules") && entry.IsDir() {
			return filepath.SkipDir
		}
		return err
	})
}

// need returns the path of an outside program, or ends the test without it.
func need(t testing.TB, program string) string {
	t.Helper()
	// Debian keeps servers off an ordinary user's PATH.
	postgres, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + program)
	for _, candidate := range append([]string{program, "/usr/sbin/" + program}, postgres...) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	unavailable(t, program+" is not installed")
	return ""
}

// unavailable skips a test that this machine can't run, unless all must run.
func unavailable(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("SNAKE_TEST_ALL") == "1" {
		t.Fatal(reason + ", and SNAKE_TEST_ALL=1 allows no skipping")
	}
	t.Skip(reason)
}

// onlyInFullRun skips a test that is too slow for every run, unless all must run.
func onlyInFullRun(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("SNAKE_TEST_ALL") != "1" {
		t.Skip(reason + "; SNAKE_TEST_ALL=1 runs it")
	}
}

// eventually waits until done reports true.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	if !poll(done) {
		t.Fatalf("gave up waiting for %s", what)
	}
}

func poll(done func() bool) bool {
	deadline := time.Now().Add(patience)
	for pause := 2 * time.Millisecond; !done(); pause = min(2*pause, 50*time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// freeAddress returns a loopback address that nothing listens on. Its port is
// below those that the kernel hands out, so it stays free across a restart.
func freeAddress(t testing.TB) string {
	t.Helper()
	for range 1000 {
		address := fmt.Sprintf("127.0.0.1:%d", suite.lastPort.Add(1))
		if listener, err := net.Listen("tcp", address); err == nil {
			listener.Close()
			return address
		}
	}
	t.Fatal("found no free port")
	return ""
}

// accepts reports whether something listens at address.
func accepts(address string) bool {
	conn, err := net.DialTimeout("tcp", address, patience)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// scratchEnv returns the environment of a new user with an empty home folder,
// plus extra, whose NAME=value entries win.
func scratchEnv(t testing.TB, extra ...string) []string {
	home := t.TempDir()
	env := []string{"USER=tester", "LANG=C.UTF-8", "HOME=" + home, "USERPROFILE=" + home, watchForRaces(t)}
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		env = append(env, "XDG_"+kind+"_HOME="+filepath.Join(home, strings.ToLower(kind)))
	}
	for _, name := range []string{"PATH", "TMPDIR", "SYSTEMROOT"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return append(env, extra...)
}

// scratchFile writes a file in a new folder and returns its path.
func scratchFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// mustContain reports each of wants that text lacks.
func mustContain(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func containsAll(text string, wants []string) bool {
	return !slices.ContainsFunc(wants, func(want string) bool { return !strings.Contains(text, want) })
}

func mustMatch(t testing.TB, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("nothing matches %s in:\n%s", pattern, text)
	}
}
