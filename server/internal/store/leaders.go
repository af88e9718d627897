package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"snake.example/snake/server/internal/rating"
)

// A Venue is where a round was played. The zero Venue is the whole server.
type Venue struct {
	// Room is the name that the room shows.
	Room string
	// Link is the hash of a private room's whole name, and "" for a public room.
	Link string
}

// A Leader is a person's row in a leaders' table.
type Leader struct {
	Name string
	// Rating is as shown, and 0 for a guest.
	Rating      int
	Wins, Games int
}

// Leaders lists the people with the most wins in a period, and of those the ones
// who needed the fewest games. The reader, a player or "", finds a private room's
// table without its link if they are in it.
func (s *Store) Leaders(ctx context.Context, p Period, v Venue, reader string, limit int) ([]Leader, error) {
	// A database that takes no writes can still show the table as it was.
	for more := true; more; {
		more, _ = s.retally(ctx)
	}
	q := s.read(ctx)
	club, err := q.clubToRead(v, reader)
	if err != nil {
		return nil, err
	}
	type row struct {
		Leader
		person string
		rating rating.Rating
	}
	rows, err := list(q, func(r *row) []any { return []any{&r.person, &r.Wins, &r.Games, &r.Name, &r.rating.Mu, &r.rating.Sigma} },
		leadersQuery(p), v.Room, club, limit)
	leaders := make([]Leader, len(rows))
	for i, r := range rows {
		if name, guest := strings.CutPrefix(r.person, " "); guest {
			r.Name = name
		} else {
			r.Rating = cmp.Or(r.rating, rating.New()).Shown()
		}
		leaders[i] = r.Leader
	}
	slices.SortFunc(leaders, func(a, b Leader) int {
		return cmp.Or(b.Wins-a.Wins, a.Games-b.Games, b.Rating-a.Rating, strings.Compare(a.Name, b.Name))
	})
	return leaders, err
}

func leadersQuery(p Period) string {
	period := map[Period]string{AllTime: "all", Week: "week", Day: "day"}[p]
	wins, games := period+"_wins", period+"_games"
	return `
		SELECT person, wins, played, ` + latestName(`person`) + `,
			coalesce((SELECT mu FROM ratings WHERE player = person), 0), coalesce((SELECT sigma FROM ratings WHERE player = person), 0)
		FROM (
			SELECT person, ` + wins + ` AS wins, ` + games + ` AS played FROM leaders WHERE room = $1 AND club = $2 AND ` + games + ` > 0 AND person` + isListed + `
			ORDER BY ` + wins + ` DESC, ` + games + `, person LIMIT $3
		) AS top`
}

// latestName passes over the names of a player's programs.
func latestName(player string) string {
	return `coalesce((SELECT name FROM games WHERE games.player = ` + player + ` AND games.player <> '' AND tallied <> 0
		ORDER BY number DESC LIMIT 1), '')`
}

// A private room has a new link each time it is made, and anyone may give theirs
// the same name. So its table belongs to a club: the people who have been
// meeting under that name.

// clubOfLink returns "" for a link under which nothing has been played.
func (q session) clubOfLink(link string) (club string, err error) {
	err = q.row(`SELECT club FROM games WHERE link = $1 AND link <> '' LIMIT 1`, link).Scan(&club)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return club, err
}

// clubsOf lists a person's few most visited clubs with that name. The club "" is the public room.
func (q session) clubsOf(person, room string) ([]string, error) {
	return list(q, func(club *string) []any { return []any{club} },
		`SELECT club FROM leaders WHERE person = $1 AND room = $2 ORDER BY week_games DESC, all_games DESC, club LIMIT 8`, person, room)
}

// clubToWrite returns the club that a result counts for. A new link carries on the
// club of at least half of its first round's players, or else founds one.
func (q session) clubToWrite(r Result) (club string, err error) {
	if r.Link == "" {
		return "", nil
	}
	if club, err = q.clubOfLink(r.Link); club != "" || err != nil {
		return club, err
	}
	members, players := map[string]int{}, 0
	for _, e := range r.Entries {
		// Anyone can take a guest's name.
		if e.Player == "" {
			continue
		}
		players++
		clubs, err := q.clubsOf(e.Player, r.Room)
		if err != nil {
			return "", err
		}
		for _, c := range clubs {
			if members[c]++; c != "" && (club == "" || members[c] > members[club]) {
				club = c
			}
		}
	}
	if club == "" || 2*members[club] < players {
		return r.Link, nil
	}
	return club, nil
}

// clubToRead returns a link's club, or else the one where the reader has played
// most of late.
func (q session) clubToRead(v Venue, reader string) (club string, err error) {
	if v.Link != "" {
		if club, err = q.clubOfLink(v.Link); club != "" || err != nil {
			return club, err
		}
	}
	clubs, err := q.clubsOf(reader, v.Room)
	for _, club := range clubs {
		if club == "" && v.Link == "" {
			return "", nil
		}
		// Solo games are played in private rooms too, under names that public rooms have.
		others, err := q.number(`SELECT 1 FROM leaders WHERE room = $1 AND club = $2 AND all_games > 0 AND person <> $3 LIMIT 1`, v.Room, club, reader)
		if err != nil || club != "" && others != 0 {
			return club, err
		}
	}
	return v.Link, err
}
