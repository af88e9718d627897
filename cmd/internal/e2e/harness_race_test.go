package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
)

// underRaceDetector reports whether the tests were built with -race, in which
// case the programs that they run are too.
func underRaceDetector() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// watchForRaces returns a variable that has programs write their race reports
// to files, and fails the test if one has by its end. An exit code would miss
// the programs that are killed, and their output those that run in a terminal.
func watchForRaces(t testing.TB) string {
	reports := t.TempDir()
	t.Cleanup(func() {
		files, _ := os.ReadDir(reports) // t.TempDir reports a folder that has gone
		for _, file := range files {
			report, _ := os.ReadFile(filepath.Join(reports, file.Name()))
			t.Errorf("a program had a data race:\n%s", report)
		}
	})
	return fmt.Sprintf(`GORACE=atexit_sleep_ms=0 log_path="%s"`, filepath.Join(reports, "race"))
}
