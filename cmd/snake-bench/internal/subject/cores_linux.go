package subject

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// Cores says where servers and the load run. The zero value pins nothing.
type Cores struct {
	server, load unix.CPUSet
}

// SplitCores keeps one core for servers, and moves this process to the others.
// With a single core it pins nothing.
func SplitCores() (Cores, error) {
	var c Cores
	if err := unix.SchedGetaffinity(0, &c.load); err != nil || c.load.Count() < 2 {
		return Cores{}, err
	}
	first := 0
	for !c.load.IsSet(first) {
		first++
	}
	c.server.Set(first)
	c.load.Clear(first)
	runtime.GOMAXPROCS(c.load.Count())
	// Affinity belongs to a thread, and a new thread has its parent's. The second
	// pass catches those born during the first.
	for range 2 {
		threads, err := os.ReadDir("/proc/self/task")
		if err != nil {
			return Cores{}, err
		}
		for _, thread := range threads {
			id, _ := strconv.Atoi(thread.Name())
			if err := unix.SchedSetaffinity(id, &c.load); err != nil && !errors.Is(err, unix.ESRCH) {
				return Cores{}, fmt.Errorf("pinning the load to its cores: %w", err)
			}
		}
	}
	return c, nil
}

// Pinned reports whether servers get a core to themselves.
func (c Cores) Pinned() bool { return c.server.Count() > 0 }

func (c Cores) start(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if !c.Pinned() {
		return command.Start()
	}
	// A child has the affinity of the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.SchedSetaffinity(0, &c.server); err != nil {
		return fmt.Errorf("pinning the server to its core: %w", err)
	}
	return errors.Join(command.Start(), unix.SchedSetaffinity(0, &c.load))
}
