package store

import (
	"context"
	"slices"
	"time"

	"snake.example/snake/protocol"
)

// A Period is how far back a leaders' table looks. Each lies within the one before.
type Period int

// A game's column tallied holds the shortest of these that counts it.
const (
	never Period = iota
	AllTime
	Week // the last 168 hours
	Day  // the last 24 hours
	// untallied is a game that a node of an older release has stored.
	untallied
)

const (
	dayLength, weekLength = 24 * time.Hour, 7 * 24 * time.Hour
	// gamesPerRetally keeps the transaction short.
	gamesPerRetally = 200
)

// periodOf returns the shortest period that counts a game.
func periodOf(unranked string, at, now time.Time) Period {
	switch age := now.Sub(at); {
	case slices.Contains([]protocol.Unranked{protocol.UnrankedBot, protocol.UnrankedPractice, protocol.UnrankedImported}, protocol.Unranked(unranked)):
		return never
	case age < dayLength:
		return Day
	case age < weekLength:
		return Week
	}
	return AllTime
}

// A standing names a row of leaders.
type standing struct{ person, room, club string }

// A talliedGame is as much of a game as the leaders depend on.
type talliedGame struct {
	standing
	won    bool
	period Period
}

// Finishing a daily course beats nobody and takes a minute, so it is no win here.
const talliedColumns = gamePerson + `, room, club, won AND day = 0, tallied`

func (g *talliedGame) columns() []any { return []any{&g.person, &g.room, &g.club, &g.won, &g.period} }

// tallies are changes to the leaders that a transaction has yet to make.
type tallies map[standing][Day + 1]struct{ wins, games int }

// add counts a game for the server and for its room, or takes it back if sign is -1.
func (t tallies) add(g talliedGame, sign int) {
	if g.period == never || g.period == untallied {
		return
	}
	for _, row := range slices.Compact([]standing{{person: g.person}, g.standing}) {
		sums := t[row]
		for p := AllTime; p <= g.period; p++ {
			if sums[p].games += sign; g.won {
				sums[p].wins += sign
			}
		}
		t[row] = sums
	}
}

const addToLeaders = `
	ON CONFLICT (person, room, club) DO UPDATE SET
		all_wins = leaders.all_wins + excluded.all_wins, all_games = leaders.all_games + excluded.all_games,
		week_wins = leaders.week_wins + excluded.week_wins, week_games = leaders.week_games + excluded.week_games,
		day_wins = leaders.day_wins + excluded.day_wins, day_games = leaders.day_games + excluded.day_games`

// tally makes the changes. The total of games must be locked.
func (q session) tally(t tallies) error {
	for row, sums := range t {
		games, err := q.number(`INSERT INTO leaders VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`+addToLeaders+` RETURNING all_games`,
			row.person, row.room, row.club,
			sums[AllTime].wins, sums[AllTime].games, sums[Week].wins, sums[Week].games, sums[Day].wins, sums[Day].games)
		if err == nil && games <= 0 {
			_, err = q.exec(`DELETE FROM leaders WHERE person = $1 AND room = $2 AND club = $3`, row.person, row.room, row.club)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// An overdueGame is tallied in another period than it should be by now.
type overdueGame struct {
	talliedGame
	id       int64
	unranked string
	at       time.Time
}

// The first condition lets both planners use the index.
const (
	selectOverdue = `SELECT ` + talliedColumns + `, id, unranked, at FROM games WHERE tallied > 1 AND `
	overdueQuery  = `
		SELECT * FROM (` + selectOverdue + `tallied = 2 AND at <= $1 ORDER BY at LIMIT $3) AS past_week UNION ALL
		SELECT * FROM (` + selectOverdue + `tallied = 3 AND at <= $2 ORDER BY at LIMIT $3) AS past_day UNION ALL
		SELECT * FROM (` + selectOverdue + `tallied = 4 ORDER BY at LIMIT $3) AS untallied LIMIT $3`
)

func (q session) overdueGames(now time.Time, limit int) ([]overdueGame, error) {
	return list(q, func(g *overdueGame) []any { return append(g.columns(), &g.id, &g.unranked, millis{&g.at}) },
		overdueQuery, now.Add(-weekLength), now.Add(-dayLength), limit)
}

// retally takes a few games out of the periods that they have grown too old for,
// and reports whether it should be called again. With none, it writes nothing.
func (s *Store) retally(ctx context.Context) (more bool, err error) {
	now := s.now()
	if games, err := s.read(ctx).overdueGames(now, 1); err != nil || len(games) == 0 {
		return false, err
	}
	err = s.transact(ctx, logged, func(q session) error {
		if _, err := q.lockTotal(totalGames); err != nil {
			return err
		}
		games, err := q.overdueGames(now, gamesPerRetally)
		if err != nil {
			return err
		}
		changes := tallies{}
		for _, g := range games {
			changes.add(g.talliedGame, -1)
			g.period = periodOf(g.unranked, g.at, now)
			changes.add(g.talliedGame, +1)
			if _, err := q.exec(`UPDATE games SET tallied = $2 WHERE id = $1`, g.id, int(g.period)); err != nil {
				return err
			}
		}
		more = len(games) == gamesPerRetally
		return q.tally(changes)
	})
	return more, err
}
