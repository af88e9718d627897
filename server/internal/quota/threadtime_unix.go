//go:build linux || darwin || freebsd

package quota

import (
	"time"

	"golang.org/x/sys/unix"
)

func threadTime() time.Duration {
	var spent unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &spent) // each of these systems has that clock
	return time.Duration(spent.Nano())
}
