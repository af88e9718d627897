package client

import (
	"context"
	"net/url"
	"strconv"

	"snake.example/snake/protocol"
)

// Daily returns the table and the ghosts of a day's course, or with "" of today's. A
// limit of 0 leaves the number of rows to the server. A server that has no such course
// refuses with protocol.CodeNotFound.
func (s Server) Daily(ctx context.Context, day string, limit int) (protocol.Daily, error) {
	query := url.Values{"day": {day}}
	if limit > 0 {
		query.Set("limit", strconv.Itoa(limit))
	}
	daily, err := get[protocol.Daily](ctx, s, "daily", query)
	cleanWord(&daily.Day)
	daily.URL = cleanLine(daily.URL)
	for i := range daily.Table {
		daily.Table[i].Name = protocol.CleanName(daily.Table[i].Name)
	}
	for i := range daily.Ghosts {
		ghost := &daily.Ghosts[i]
		ghost.Name = protocol.CleanName(ghost.Name)
		cleanWord(&ghost.Role)
	}
	return daily, err
}
