package quota

import "snake.example/snake/protocol"

const (
	// An address may have one part in this many of what the host allows.
	parts = 4
	// A share of a tiny limit would be of no use, so none is less than these: a
	// few rooms, of which one can be the largest.
	leastRooms    = 4
	leastBots     = protocol.MaxPlayers
	leastCells    = protocol.MaxSide * protocol.MaxSide
	leastWatchers = 8

	// The rest grow with the limit on connections, from this many.
	leastConnections        = 60
	roomsPerMinuteEach      = 2
	joinsPerMinuteEach      = 10
	joinsAtOnceEach         = 16
	heldSeatsEach           = 3
	leastHeldSeatsInOneRoom = 8

	requestsPerSecond = 100
	requestBurst      = 1000
)

// shares are the most that one address may use.
type shares struct {
	Usage
	watchers, heldSeats                         int
	roomsPerMinute, joinsPerMinute, joinsAtOnce int
	processors                                  float64
}

func sharesOf(l Limits) shares {
	connections := max(l.PerAddress, leastConnections)
	return shares{
		Usage: Usage{
			Rooms: max(l.Rooms/parts, leastRooms), Bots: max(l.Bots/parts, leastBots), Cells: max(l.Cells/parts, leastCells),
		},
		watchers:       max(l.Watchers/parts, leastWatchers),
		heldSeats:      connections * heldSeatsEach,
		roomsPerMinute: connections * roomsPerMinuteEach,
		joinsPerMinute: connections * joinsPerMinuteEach,
		joinsAtOnce:    connections * joinsAtOnceEach,
		processors:     l.Processors / parts,
	}
}

func shareUsed(share int, what, advice string) *protocol.Error {
	return protocol.Errorf(protocol.CodeShareUsed, "This would pass your address's share of %d %s. %s", share, what, advice)
}
