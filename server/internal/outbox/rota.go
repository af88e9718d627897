package outbox

// A rota serves owners in turn, and each owner's rooms in turn, so that neither
// a busy room nor an owner of many makes a neighbour wait.
type rota struct {
	owners []string
	rooms  map[string][]*roomQueue
	listed map[*roomQueue]bool
}

func newRota() *rota {
	return &rota{rooms: map[string][]*roomQueue{}, listed: map[*roomQueue]bool{}}
}

func (t *rota) push(r *roomQueue) {
	if t.listed[r] {
		return
	}
	if len(t.rooms[r.owner]) == 0 {
		t.owners = append(t.owners, r.owner)
	}
	t.rooms[r.owner], t.listed[r] = append(t.rooms[r.owner], r), true
}

// first returns the room whose turn it is, or nil.
func (t *rota) first() *roomQueue {
	if len(t.owners) == 0 {
		return nil
	}
	return t.rooms[t.owners[0]][0]
}

// pop removes the first room.
func (t *rota) pop() {
	owner := t.owners[0]
	rooms := t.rooms[owner]
	delete(t.listed, rooms[0])
	if rooms[0], t.owners = nil, t.owners[1:]; len(rooms) == 1 {
		delete(t.rooms, owner)
		return
	}
	t.rooms[owner], t.owners = rooms[1:], append(t.owners, owner)
}
