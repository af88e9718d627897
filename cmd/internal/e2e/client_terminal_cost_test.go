package e2e

import (
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/crypto/ssh"

	"snake.example/snake/client/tui"
	"snake.example/snake/server"
)

// A byteCounter is a screen that only counts what it is sent.
type byteCounter struct{ atomic.Int64 }

func (c *byteCounter) Write(output []byte) (int, error) {
	c.Add(int64(len(output)))
	return len(output), nil
}

// A countingTty is a terminal of some size, with a keyboard to write to.
type countingTty struct {
	*io.PipeReader
	byteCounter
	size tcell.WindowSize
}

func (*countingTty) Start() error                            { return nil }
func (*countingTty) Stop() error                             { return nil }
func (t *countingTty) Drain() error                          { return t.Close() }
func (*countingTty) NotifyResize(func())                     {}
func (t *countingTty) WindowSize() (tcell.WindowSize, error) { return t.size, nil }

// circle steers round and round for a while, and so stays in the race.
func circle(span time.Duration, keyboards ...io.Writer) {
	const side = 500 * time.Millisecond
	for turn := range int(span / side) {
		for _, keyboard := range keyboards {
			_, _ = io.WriteString(keyboard, "wdsa"[turn%4:][:1]) // a session that has ended shows in the figures
		}
		time.Sleep(side)
	}
}

func TestARaceOfFourStaysWithinItsBytesASecond(t *testing.T) {
	const countdown, race = 4 * time.Second, 30 * time.Second
	for _, screen := range []struct{ w, h, limit int }{{80, 24, 4000}, {200, 60, 20_000}} {
		synctest.Test(t, func(t *testing.T) {
			keys, keyboard := io.Pipe()
			tty := &countingTty{PipeReader: keys, size: tcell.WindowSize{Width: screen.w, Height: screen.h}}
			config := tui.Config{Server: newSimWorld(t, server.Config{}).nearby().Server, Mode: "race", Name: "ada", Tty: tty}
			ctx, leave := context.WithCancel(t.Context())
			var playing sync.WaitGroup
			playing.Go(func() {
				if err := tui.Run(ctx, config); err != nil {
					t.Error(err)
				}
			})
			time.Sleep(countdown)
			tty.Store(0)
			circle(race, keyboard)
			rate := int(float64(tty.Load()) / race.Seconds())
			// Four snakes can't move for less than a tenth of the limit.
			if t.Logf("%d×%d: %d B/s", screen.w, screen.h, rate); rate > screen.limit || rate < screen.limit/10 {
				t.Errorf("the limit is %d B/s", screen.limit)
			}
			leave()
			playing.Wait()
		})
	}
}

// BenchmarkSSHSessions has each session race three rivals in a room of its own,
// which the figures include.
func BenchmarkSSHSessions(b *testing.B) {
	const sessions, countdown, race = 16, 5 * time.Second, 20 * time.Second
	for _, size := range [][2]int{{80, 24}, {200, 60}, {300, 100}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			s := startSSHServer(b)
			var screens byteCounter
			var keyboards []io.Writer
			idle := peakResident(b, s.testServer)
			for i := range sessions {
				keyboards = append(keyboards, openSSHSession(b, s, fmt.Sprint("race", i), size[0], size[1], &screens))
			}
			time.Sleep(2 * time.Second)
			for _, keyboard := range keyboards {
				_, _ = io.WriteString(keyboard, "\r")
			}
			time.Sleep(countdown)
			screens.Store(0)
			cpu := clusterCPU(b, s.process)
			circle(race, keyboards...)
			b.ReportMetric(float64(screens.Load())/1000/race.Seconds()/sessions, "KB/s")
			b.ReportMetric((clusterCPU(b, s.process)-cpu)/float64(race.Microseconds())/sessions*100, "%core")
			b.ReportMetric(float64(peakResident(b, s.testServer)-idle)/(1<<20)/sessions, "MiB")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func openSSHSession(b *testing.B, s sshServer, room string, w, h int, screen io.Writer) (keyboard io.Writer) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	guest := ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
	connection, err := ssh.Dial("tcp", "127.0.0.1:"+s.port, &ssh.ClientConfig{
		User: "ada", Auth: []ssh.AuthMethod{guest}, HostKeyCallback: ssh.InsecureIgnoreHostKey(),
	})
	must(err)
	b.Cleanup(func() { connection.Close() })
	session, err := connection.NewSession()
	must(err)
	session.Stdout = screen
	keyboard, err = session.StdinPipe()
	must(err)
	must(session.RequestPty("xterm-256color", h, w, nil))
	must(session.Start(room))
	return keyboard
}
