//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

// BenchmarkCluster plays real races of eight on one node, and reports what a
// frame and a room cost. The players connect to that node, or to a second one.
// Run it with -benchtime 1x.
func BenchmarkCluster(b *testing.B) {
	for _, way := range []string{"direct", "forwarded"} {
		b.Run(way, func(b *testing.B) { measureCluster(b, way == "forwarded") })
	}
}

func measureCluster(b *testing.B, forwarded bool) {
	const rooms, seats, span = 50, 8, 60 * time.Second
	db := startPostgres(b)
	nodes := startClusterNodes(b, db, 2)
	owner, entry := nodes[0], nodes[0]
	if forwarded {
		entry = nodes[1]
	}
	crowd := newClusterCrowd(b)
	for i := range rooms {
		// A low target gives a result and a replay every twenty seconds or so.
		room := fmt.Sprint("room", i)
		founder := owner.Join(room, `"name":"founder","watch":true,"options":{"target":5}`)
		for range seats {
			crowd.seat(entry.Address, room, protocol.Join{})
		}
		founder.Cut()
		time.Sleep(7 * time.Millisecond)
	}
	crowd.play()
	time.Sleep(10 * time.Second)

	read := func() map[string]float64 {
		number := func(query string) float64 { return float64(db.Number(query)) }
		now := map[string]float64{
			"owner": clusterCPU(b, owner.process), "relay": clusterCPU(b, nodes[1].process), "database": clusterCPU(b, db.process),
			"commits": number(`SELECT txid_current()`),
			"rows":    number(`SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_user_tables`),
			"wal":     number(`SELECT pg_current_wal_lsn() - '0/0'`),
			"rounds":  number(`SELECT count(DISTINCT round) FROM games`),
		}
		for _, p := range crowd.players {
			now["frames"] += float64(p.frames.Load())
		}
		return now
	}
	before := read()
	time.Sleep(span)
	used := read()
	for name := range used {
		used[name] -= before[name]
	}
	crowd.awaitPlay("to the end")

	roomSeconds := rooms * span.Seconds()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(used["owner"]/used["frames"], "owner-µs/frame")
	b.ReportMetric(used["relay"]/used["frames"], "relay-µs/frame")
	b.ReportMetric(used["frames"]/roomSeconds, "frames/room/s")
	b.ReportMetric(used["database"]/roomSeconds, "db-µs/room/s")
	b.ReportMetric(used["commits"]/roomSeconds, "commits/room/s")
	b.ReportMetric(used["rows"]/roomSeconds, "rows/room/s")
	b.ReportMetric(used["wal"]/roomSeconds, "WAL-B/room/s")
	b.ReportMetric(roomSeconds/used["rounds"], "s/round")
	b.ReportMetric(float64(db.Number(`SELECT avg(length(checkpoint))::int FROM rooms`)), "B/checkpoint")
	b.ReportMetric(float64(db.Number(`SELECT avg(length(data))::int FROM replays`)), "B/replay")
}

// clusterCPU returns the microseconds that a process and its living children
// have run for.
func clusterCPU(b *testing.B, p *process) (micros float64) {
	pid := strconv.Itoa(p.command.Process.Pid)
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		text, _ := os.ReadFile(path) // the process may have ended
		fields := strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
		const parent, user, system, microsPerTick = 1, 11, 12, 10_000
		if len(fields) <= system || fields[parent] != pid && path != "/proc/"+pid+"/stat" {
			continue
		}
		for _, field := range []int{user, system} {
			ticks, err := strconv.ParseFloat(fields[field], 64)
			if err != nil {
				b.Fatal(err)
			}
			micros += ticks * microsPerTick
		}
	}
	return micros
}
