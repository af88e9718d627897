package socket

import (
	"net"
	"syscall"
	"testing"
	"time"
)

// BenchmarkWriteNow sends a step to each of a room's sockets and then idles, as
// a tick does, by writeNow and by syscall.Write in turn. It counts the whole
// process's CPU time, since the ordinary call's cost is in the threads it wakes.
func BenchmarkWriteNow(b *testing.B) {
	const players, ticks = 8, 100
	var near, far [players]int
	for i := range players {
		near[i], far[i] = loopbackPair(b)
	}
	step, drain := make([]byte, 7), make([]byte, 64<<10)
	play := func(write func(fd uintptr, data []byte) int) time.Duration {
		start := cpuTime(b)
		for range ticks {
			for _, fd := range near {
				if write(uintptr(fd), step) != len(step) {
					b.Fatal("a write fell short")
				}
			}
			time.Sleep(time.Millisecond)
		}
		used := cpuTime(b) - start
		for _, fd := range far {
			_, _ = syscall.Read(fd, drain) // what is left would fail a later write
		}
		return used
	}
	var raw, ordinary time.Duration
	for b.Loop() {
		raw += play(writeNow)
		ordinary += play(func(fd uintptr, data []byte) int {
			sent, _ := syscall.Write(int(fd), data)
			return sent
		})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(raw)/float64(b.N*ticks), "raw-ns/tick")
	b.ReportMetric(float64(ordinary)/float64(raw), "ordinary/raw")
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// loopbackPair returns the two ends of a TCP connection, outside Go's poller so
// that arriving data wakes nothing in this process.
func loopbackPair(b *testing.B) (near, far int) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	defer listener.Close()
	detach := func(conn net.Conn, err error) (fd int) {
		if err != nil {
			b.Fatal(err)
		}
		defer conn.Close()
		raw, _ := conn.(*net.TCPConn).SyscallConn() // it fails only when closed
		_ = raw.Control(func(own uintptr) { fd, err = syscall.Dup(int(own)) })
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _ = syscall.Close(fd) })
		return fd
	}
	return detach(net.Dial("tcp", listener.Addr().String())), detach(listener.Accept())
}
