package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/text"
)

// bubblewrap takes two processes for itself.
const ownProcesses = 2

// check holds a whole family to the limits, which the kernel applies to each
// process alone, and not to the memory that they share.
func (s *Sandbox) check(pid int) *text.Phrase {
	kib := 0
	for family, i := []string{strconv.Itoa(pid)}, 0; i < len(family); i++ {
		if family = append(family, childrenOf(family[i])...); len(family) > maxProcesses+ownProcesses {
			return new(text.NewPhrase("sandbox.too_many_processes", "limit", maxProcesses))
		}
		if kib += residentKiB(family[i]); kib > s.memoryMiB<<10 {
			return new(text.NewPhrase("sandbox.too_much_memory", "mib", s.memoryMiB))
		}
	}
	return nil
}

// A process may end at any moment, and then counts for nothing.
func childrenOf(pid string) (children []string) {
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		pids, _ := os.ReadFile(list)
		children = append(children, strings.Fields(string(pids))...)
	}
	return children
}

func residentKiB(pid string) (total int) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	for line := range strings.Lines(string(status)) {
		if name, value, _ := strings.Cut(line, ":"); name == "RssAnon" || name == "RssShmem" {
			var kib int
			_, _ = fmt.Sscan(value, &kib)
			total += kib
		}
	}
	return total
}
