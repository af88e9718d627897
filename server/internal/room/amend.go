package room

import (
	"slices"

	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/series"
)

// cast notes whose seats the round may name. A frame has only ids and names, and
// two people may have one name.
func (r *roundFacts) cast(roles ...roster.Role) {
	for _, role := range roles {
		if role.Who != (roster.Identity{}) && !slices.Contains(r.Cast, role) {
			r.Cast = append(slices.DeleteFunc(slices.Clone(r.Cast), func(old roster.Role) bool { return old.ID == role.ID }), role)
		}
	}
}

// amend renames or erases a person in the parts of a room, live or stored. It returns
// the new names of the seats that they have had, and whether any part knew them.
func (r *roundFacts) amend(o *orders.Order, people *roster.Roster, table *series.Table, tape *match.Tape) (renamed map[int]string, found bool) {
	renamed = map[int]string{}
	amended := func(id int) string {
		if renamed[id] = o.Shown(); people.Seats().WithID(id) != nil {
			renamed[id] = people.Seats().WithID(id).Name
		}
		return renamed[id]
	}
	found = people.Amend(o, amended)
	table.Amend(o, amended)
	r.amendRoles(o, amended)
	if len(renamed) == 0 {
		return nil, found
	}
	r.Results = slices.Clone(r.Results)
	for i, result := range r.Results {
		if name, theirs := renamed[result.ID]; theirs {
			r.Results[i].Name = name
		}
	}
	if r.Names = RenameRecorded(tape, r.Names, renamed); tape.Len() == 0 {
		r.Names = nil
	}
	return renamed, true
}

func (r *roundFacts) amendRoles(o *orders.Order, amended func(id int) string) {
	r.Cast, r.Leavers = slices.Clone(r.Cast), slices.Clone(r.Leavers)
	for i := range r.Cast {
		if role := &r.Cast[i]; role.Who.Amend(o) {
			amended(role.ID)
		}
	}
	for i := range r.Leavers {
		s := &r.Leavers[i]
		if !s.Who.Amend(o) {
			continue
		}
		if s.Name = amended(s.ID); o.Action == orders.Forget {
			s.Profile, s.ResumeHash = roster.Profile{}, ""
		}
	}
	r.Cast = slices.DeleteFunc(r.Cast, func(role roster.Role) bool { return role.Who == roster.Identity{} })
	if r.Players = slices.DeleteFunc(slices.Clone(r.Players), o.Erases); o.Erases(r.LastSave.Player) {
		r.LastSave = lastSave{}
	}
}

// A Renamer is a recording, as replay.Recorder is.
type Renamer interface {
	Rename(func(id int, name string) string)
}

// RenameRecorded gives seats new names throughout a recording, and returns its list
// of names to match.
func RenameRecorded(recording Renamer, listed []string, renamed map[int]string) []string {
	// The list is of the recording's end, when a name belongs to the newest seat that had it.
	newest := map[string]int{}
	recording.Rename(func(id int, name string) string {
		if newest[name] = max(newest[name], id); renamed[id] != "" {
			return renamed[id]
		}
		return name
	})
	listed = slices.Clone(listed)
	for i, name := range listed {
		if changed, theirs := renamed[newest[name]]; theirs {
			listed[i] = changed
		}
	}
	return listed
}
