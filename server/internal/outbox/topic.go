package outbox

import "slices"

// A Topic is the jobs that a reader waits for, so that it waits for no others.
type Topic struct{ kind, key string }

// Everything is every job.
func Everything() Topic { return Topic{kind: "everything"} }

// AboutRoom is a room's jobs.
func AboutRoom(name string) Topic { return Topic{"room", name} }

// AboutPlayer is a player's results, rescued saves and replays.
func AboutPlayer(player string) Topic { return Topic{"player", player} }

// ResultsOf is a player's results alone.
func ResultsOf(player string) Topic { return Topic{"results", player} }

// AboutReplay is one replay.
func AboutReplay(id string) Topic { return Topic{"replay", id} }

// PublicReplays is the replays that anyone may list.
func PublicReplays() Topic { return Topic{kind: "public replays"} }

// Scores is a mode's results.
func Scores(mode string) Topic { return Topic{"scores", mode} }

// Leaders is the results of the rooms that show a name, or with "" of all rooms.
func Leaders(room string) Topic { return Topic{"leaders", room} }

// essentials is every job but the replays.
func essentials() Topic { return Topic{kind: "essentials"} }

// A waiter waits for the jobs of a topic that were queued when it came.
type waiter struct {
	lastTicket uint64
	remaining  int
	// done gets true once they have all left the queue, or false at an outage.
	done chan bool
}

// topics counts the queued jobs of each topic, and tells those who wait for them.
type topics struct {
	queued  map[Topic]int
	waiters map[Topic][]*waiter
}

func (t *topics) add(j *Job) {
	for _, topic := range j.topics {
		t.queued[topic]++
	}
}

func (t *topics) remove(j *Job) {
	for _, topic := range j.topics {
		if t.queued[topic]--; t.queued[topic] == 0 {
			delete(t.queued, topic)
		}
		t.dismiss(topic, func(w *waiter) bool {
			if j.ticket <= w.lastTicket {
				w.remaining--
			}
			if w.remaining == 0 {
				w.done <- true
			}
			return w.remaining == 0
		})
	}
}

// await returns nil if there is nothing to wait for.
func (t *topics) await(topic Topic, lastTicket uint64) *waiter {
	if t.queued[topic] == 0 {
		return nil
	}
	w := &waiter{lastTicket: lastTicket, remaining: t.queued[topic], done: make(chan bool, 1)}
	t.waiters[topic] = append(t.waiters[topic], w)
	return w
}

func (t *topics) dismiss(topic Topic, leaves func(*waiter) bool) {
	if waiters, found := t.waiters[topic]; found {
		if t.waiters[topic] = slices.DeleteFunc(waiters, leaves); len(t.waiters[topic]) == 0 {
			delete(t.waiters, topic)
		}
	}
}

func (t *topics) disappointAll() {
	for _, waiters := range t.waiters {
		for _, w := range waiters {
			w.done <- false
		}
	}
	clear(t.waiters)
}
