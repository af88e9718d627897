package screen

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A second is another player at the same keyboard. They have a connection of their
// own, and so their own lead, and steer with the arrows.
type second struct {
	name    string
	session session
	view    client.View
	camera  camera
	// firstAway says that the first player's connection is down, but not this one.
	firstAway bool
}

// secondToken makes them a person of their own, and the same one next week.
func secondToken(first, name string) string {
	if first == "" {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(first+"\n"+name)))
}

func (r *room) askForSecond() {
	a := r.app
	a.open(&prompt{
		app: a, title: a.say("pair.add"), advice: a.say("pair.advice", "keys", a.letterKeys()), field: ui.Field{MaxRunes: protocol.MaxNameRunes},
		accept: func(name string) {
			if name = protocol.CleanName(name); name != "" {
				r.addSecond(name, func() { a.closeAbove(r) })
			}
		},
	})
}

// addSecond calls then once they are in. If they are refused, the first player stays.
func (r *room) addSecond(name string, then func()) {
	a, server, where := r.app, r.server, r.session.Joined().Room
	server.Token = secondToken(server.Token, name)
	join := protocol.Join{Name: name, Intent: protocol.IntentExisting, Queue: true}
	// This is no attempt, whose box a round that begins meanwhile would close.
	background(a.tasks.life, a, func(ctx context.Context) (*client.Session, error) {
		return server.Join(ctx, where, join)
	}, func(s *client.Session, err error) {
		switch {
		case a.room != r || r.second != nil:
			a.tasks.working.Go(func() { discard(s, err) })
		case err != nil:
			a.announce(a.say("pair.about", "name", name, "news", a.explain(err)))
		default:
			r.second, r.trip.second = &second{name: name, session: s}, name
			r.look(time.Now())
			then()
		}
	})
}

// look adds the second player to what the first one sees. Each snake is drawn as
// its own session leads it, since that is what its turns are timed by.
func (s *second) look(now time.Time, p *presence) {
	s.view, p.partner = s.session.View(now), s.session.Joined().You
	s.firstAway = p.view.Reconnecting && !s.view.Reconnecting && s.view.Err == nil
	if s.firstAway {
		p.view = s.view
		return
	}
	f, theirs := p.view.Frame, s.view.Frame
	led, shown := theirs.Snake(p.partner), f.Snake(p.partner)
	if !s.view.Reconnecting && theirs.Round == f.Round && led != nil && led.Alive && shown != nil && shown.Alive {
		both := *f
		both.Snakes = slices.Clone(f.Snakes)
		both.Snake(p.partner).Body, both.Snake(p.partner).Dir = led.Body, led.Dir
		p.view.Frame = &both
	}
}

func (r *room) sessions() []session {
	if r.second == nil {
		return []session{r.session}
	}
	return []session{r.session, r.second.session}
}

// spokesman is the session that asks for things: the host's, if either is.
func (r *room) spokesman() session {
	if r.partner != 0 && r.view.Frame.Host == r.partner {
		return r.second.session
	}
	return r.session
}

// steer gives the arrows to the second player, and the other keys to the first.
func (r *room) steer(key string) {
	if arrow := protocol.Dir(key); r.partner != 0 && arrow.Valid() {
		r.second.session.Steer(arrow)
	} else if action := r.app.settings.Action(key); action <= settings.Right {
		r.session.Steer(headingOf(action))
	}
}

// keepWhoeverIsLeft lets one play on when the other's session has ended, as by a kick.
func (r *room) keepWhoeverIsLeft(now time.Time) {
	if r.second == nil || (r.view.Err == nil) == (r.second.view.Err == nil) {
		return
	}
	gone, name, err := r.second.session, r.second.name, r.second.view.Err
	if err == nil {
		gone, name, err = r.session, r.trip.join.Name, r.view.Err
	}
	r.part(gone, now)
	r.app.announce(r.app.say("pair.about", "name", name, "news", r.app.explain(err)))
}

// part gives up one of the two seats. The other player then has all the keys.
func (r *room) part(leaving session, now time.Time) {
	if leaving == r.session {
		r.session, r.camera, r.trip.join.Name = r.second.session, r.second.camera, r.second.name
		r.server.Token = secondToken(r.server.Token, r.second.name)
		for len(r.session.Events()) > 0 { // the first player has heard all that
			<-r.session.Events()
		}
	}
	r.second, r.trip.second = nil, ""
	r.app.tasks.working.Go(leaving.Close)
	r.look(now)
}

// pairItems let a second player come, and either of two go.
func (r *room) pairItems() (items []ui.Item) {
	a := r.app
	if r.second == nil && r.you != 0 && r.view.Frame.MaxPlayers != 1 {
		return []ui.Item{{Name: "people/second", Label: a.say("pair.add"), Press: r.askForSecond}}
	} else if r.second == nil {
		return nil
	}
	for i, name := range []string{r.trip.join.Name, r.second.name} {
		leaving := r.sessions()[i]
		items = append(items, ui.Item{Name: "people/part", Label: a.say("pair.leave", "name", name), Press: func() {
			a.ask(a.say("pair.confirm_leave", "name", name), a.say("hint.leave"), func() {
				if a.closeAbove(r); r.second != nil {
					r.part(leaving, time.Now())
				}
			})
		}})
	}
	return items
}
