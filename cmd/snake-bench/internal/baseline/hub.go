package baseline

import (
	"encoding/json"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

// Hub is the design that tutorials teach: a goroutine for each room, two and a
// queue for each client, and the whole state as JSON on every tick.
func Hub(listener net.Listener, tick time.Duration) error {
	var upgrader websocket.Upgrader
	var rooms sync.Map
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, err := upgrader.Upgrade(w, r, nil)
		if err != nil {
			return
		}
		name := r.URL.Query().Get("room")
		found, existed := rooms.LoadOrStore(name, &hubRoom{
			joins: make(chan *hubClient), leaves: make(chan *hubClient), turns: make(chan hubTurn, 64),
		})
		room := found.(*hubRoom)
		if !existed {
			go room.run(tick)
		}
		client := &hubClient{ws: ws, queue: make(chan []byte, 256)}
		client.queue <- protocol.Encode(&protocol.Joined{Room: name})
		room.joins <- client
		go client.write()
		client.read(room)
	}))
}

type hubRoom struct {
	joins, leaves chan *hubClient
	turns         chan hubTurn
}

type hubTurn struct {
	client *hubClient
	dir    protocol.Dir
}

func (r *hubRoom) run(tick time.Duration) {
	state := newHubState()
	snakes := map[*hubClient]*hubSnake{}
	for ticks := spreadTicks(tick); ; {
		select {
		case client := <-r.joins:
			snakes[client] = state.addSnake()
		case client := <-r.leaves:
			delete(snakes, client)
			close(client.queue)
		case turn := <-r.turns:
			if snake := snakes[turn.client]; snake != nil {
				snake.Dir = turn.dir
			}
		case <-ticks:
			state.step()
			text, _ := json.Marshal(state) // numbers and strings can't fail
			for client := range snakes {
				select {
				case client.queue <- text:
				default:
				}
			}
		}
	}
}

type hubClient struct {
	ws    *websocket.Conn
	queue chan []byte
}

func (c *hubClient) read(room *hubRoom) {
	for {
		var message struct {
			Type string
			Dir  protocol.Dir
		}
		if err := c.ws.ReadJSON(&message); err != nil || message.Type == "leave" {
			room.leaves <- c
			return
		}
		if message.Dir.Valid() {
			room.turns <- hubTurn{c, message.Dir}
		}
	}
}

func (c *hubClient) write() {
	defer c.ws.Close()
	for text := range c.queue {
		_ = c.ws.SetWriteDeadline(time.Now().Add(10 * time.Second))
		if c.ws.WriteMessage(websocket.TextMessage, text) != nil {
			return
		}
	}
}
