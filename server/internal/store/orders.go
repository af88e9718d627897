package store

import (
	"context"
	"errors"
	"slices"
	"strings"

	"snake.example/snake/server/internal/orders"
)

// ErrOrdersMissed refuses a write that was made before the host's latest order. It
// is what keeps a backlog from bringing back a name that has been taken out.
var ErrOrdersMissed = errors.New("the host has given an order since this was made")

const latestOrderQuery = `SELECT coalesce(max(number), 0) FROM orders`

// LatestOrder returns the number of the last order, or 0.
func (s *Store) LatestOrder(ctx context.Context) (int64, error) {
	return s.read(ctx).number(latestOrderQuery)
}

// Orders returns the orders that apply.
func (s *Store) Orders(ctx context.Context) (*orders.Book, error) {
	found, err := s.read(ctx).orders(`subject <> '' OR number = (` + latestOrderQuery + `)`)
	return orders.NewBook(found), err
}

// Log lists every order, from the first.
func (s *Store) Log(ctx context.Context) ([]orders.Order, error) { return s.read(ctx).orders(`TRUE`) }

func (q session) orders(condition string, args ...any) ([]orders.Order, error) {
	type row struct {
		orders.Order
		subject string
	}
	rows, err := list(q, func(r *row) []any {
		return []any{&r.Number, millis{&r.At}, &r.Action, &r.Person, &r.Detail, &r.subject}
	},
		`SELECT number, at, action, person, detail, subject FROM orders WHERE `+condition+` ORDER BY number`, args...)
	found := make([]orders.Order, len(rows))
	for i, r := range rows {
		found[i] = r.Order
		found[i].Subject = strings.Fields(r.subject)
	}
	return found, err
}

// checkOrders returns ErrOrdersMissed, or keeps orders from being given until the
// transaction ends.
func (q session) checkOrders(obeyed int64) error {
	if err := q.sharePeople(); err != nil {
		return err
	}
	latest, err := q.number(latestOrderQuery)
	if err == nil && obeyed < latest {
		return ErrOrdersMissed
	}
	return err
}

// Order logs an action, and from then on refuses writes that have not obeyed it. It
// finds the Subject of an order about a person. What is stored already is left for
// the caller to go through.
func (s *Store) Order(ctx context.Context, given orders.Order) (o orders.Order, err error) {
	err = s.transact(ctx, synced, func(q session) error {
		o = given
		if err := q.lockPeople(); err != nil {
			return err
		}
		if err := q.enact(&o); err != nil {
			return err
		}
		o.At = s.now()
		return q.row(`INSERT INTO orders VALUES ((`+latestOrderQuery+`) + 1, $1, $2, $3, $4, $5) RETURNING number`,
			o.At, string(o.Action), o.Person, o.Detail, strings.Join(o.Subject, " ")).Scan(&o.Number)
	})
	return o, err
}

func (q session) enact(o *orders.Order) error {
	const (
		unlist   = `INSERT INTO unlisted VALUES ($1) ON CONFLICT DO NOTHING`
		withdraw = `UPDATE orders SET subject = '' WHERE person = $1 AND action = `
	)
	if o.Action == orders.Ban || o.Action == orders.Rename || o.Action == orders.Forget {
		if err := q.findSubject(o); err != nil {
			return err
		}
	}
	err := q.execAll(map[orders.Action][]string{
		orders.Ban:        {withdraw + `'ban'`, unlist},
		orders.Unban:      {withdraw + `'ban'`, `DELETE FROM unlisted WHERE person = $1`},
		orders.Rename:     {withdraw + `'rename'`},
		orders.UnlockName: {withdraw + `'rename'`},
		orders.Forget:     {withdraw + `'rename'`, withdraw + `'ban'`, unlist, `DELETE FROM link_codes WHERE player = $1`},
	}[o.Action], o.Person)
	if err != nil || o.Action != orders.Rename {
		return err
	}
	if !isGuest(o.Person) {
		_, err = q.exec(`UPDATE link_codes SET name = $2 WHERE player = $1`, o.Person, o.Detail)
		return err
	}
	return q.followGuest(o)
}

// findSubject includes the names that a guest had before being renamed.
func (q session) findSubject(o *orders.Order) error {
	person, err := q.person(o.Person)
	if err != nil {
		return err
	}
	o.Person, o.Subject = person.Player, nil
	for _, identity := range append(person.Aliases, person.Player) {
		o.Subject = append(o.Subject, orders.Digest(identity))
	}
	earlier, err := q.orders(`person = $1 AND action = 'rename'`, o.Person)
	for _, rename := range earlier {
		o.Subject = append(o.Subject, rename.Subject...)
	}
	slices.Sort(o.Subject)
	o.Subject = slices.Compact(o.Subject)
	return err
}

// followGuest moves a guest's log and ban to the new name, which is all that they are.
func (q session) followGuest(o *orders.Order) error {
	from := o.Person
	if o.Person = orders.Person("", o.Detail); o.Person == from {
		return nil
	}
	o.Subject = append(o.Subject, orders.Digest(o.Person))
	if _, err := q.exec(`UPDATE orders SET subject = subject || ' ' || $2 WHERE person = $1 AND action = 'ban' AND subject <> ''`,
		from, orders.Digest(o.Person)); err != nil {
		return err
	}
	return q.execAll([]string{`UPDATE orders SET person = $2 WHERE person = $1`, `UPDATE unlisted SET person = $2 WHERE person = $1`}, from, o.Person)
}

func isGuest(person string) bool { return strings.HasPrefix(person, " ") }

// execAll runs statements that take the same arguments.
func (q session) execAll(statements []string, args ...any) error {
	for _, statement := range statements {
		if _, err := q.exec(statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// FinishForgetting erases the last of a person, whose games, saves and replays have
// been gone through, and takes them and those of the rooms' names out of the log.
func (s *Store) FinishForgetting(ctx context.Context, person string, rooms []string) error {
	return s.transact(ctx, synced, func(q session) error {
		if err := q.lockPeople(); err != nil {
			return err
		}
		for _, room := range rooms {
			if _, err := q.exec(`UPDATE orders SET detail = '' WHERE action = 'close' AND detail = $1`, room); err != nil {
				return err
			}
		}
		return q.execAll([]string{
			`DELETE FROM ratings WHERE player = $1`,
			`DELETE FROM bests WHERE player = $1`,
			`DELETE FROM streaks WHERE player = $1`,
			`DELETE FROM map_bests WHERE player = $1`,
			`DELETE FROM replay_players WHERE player = $1`,
			`DELETE FROM link_codes WHERE player = $1`,
			`DELETE FROM aliases WHERE player = $1`,
			`DELETE FROM unlisted WHERE person = $1`,
			`UPDATE orders SET person = '', detail = '', subject = CASE action WHEN 'forget' THEN subject ELSE '' END WHERE person = $1`,
		}, person)
	})
}
