//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

const hasJobControl = true

// stopProcess stops the whole job, as Ctrl-Z would have, and returns once it
// goes on.
func stopProcess() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(0, syscall.SIGTSTP) != nil {
		return
	}
	select {
	case <-continued:
	case <-time.After(time.Second): // with no shell to continue it, the system ignores the signal
	}
}
