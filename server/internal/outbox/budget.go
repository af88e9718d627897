package outbox

// jobBytes is counted for a queued save or replay on top of its data.
const jobBytes = 512

// A budget bounds what may wait, of one kind of job: in all, for one owner and
// for one room. It matters only while the database is down or a room floods it.
type budget struct {
	total, perOwner, perRoom int

	used    int
	byOwner map[string]int
}

func newBudgets() [kinds]budget {
	share := func(total, perRoom int) budget {
		return budget{total: total, perOwner: total / 4, perRoom: perRoom, byOwner: map[string]int{}}
	}
	return [kinds]budget{
		result: share(200_000, 25_000), // people's games
		rescue: share(64<<20, 4<<20),   // bytes
		replay: share(128<<20, 8<<20),  // bytes
		// A room has at most two checkpoints waiting, and they cost nothing here.
		checkpoint: share(0, 0),
		// A room whose removal was dropped is restored once, and closes empty.
		removal: share(100_000, 16),
		probe:   share(1, 1),
	}
}

func (b *budget) admits(j *Job, r *roomQueue) bool {
	owner := j.from.Owner
	return b.used+j.cost <= b.total && r.used[j.kind]+j.cost <= b.perRoom && (owner == "" || b.byOwner[owner]+j.cost <= b.perOwner)
}

func (b *budget) charge(j *Job, amount int) {
	b.used += amount
	j.room.used[j.kind] += amount
	if b.byOwner[j.from.Owner] += amount; b.byOwner[j.from.Owner] == 0 {
		delete(b.byOwner, j.from.Owner)
	}
}
