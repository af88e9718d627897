package tournament

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
)

// A journal's first line is this, its second the terms, and each other a Game, as JSON.
const journalSignature = "snake-journal 1\n"

// These are in the error of a tournament that leaves its Journal as it is.
var (
	ErrJournalInUse   = errors.New("another tournament is using")
	ErrForeignJournal = errors.New("is not a journal of this version's tournaments")
)

// A Mismatch says why a stopped tournament can't go on. Either a Setting differs,
// or the entrant called Bot does.
type Mismatch struct {
	// Setting is a key of the Config's Settings, or else mode, map, seed, games, seats
	// or max-ticks. It is rules for what those stand for, such as the map's walls.
	Setting, Bot string
	// Was and Is are its values. A Bot's is empty if it is not entered.
	Was, Is string
}

func (m *Mismatch) Error() string {
	if m.Bot != "" {
		return fmt.Sprintf("the bot %s is not as it was in the stopped tournament", m.Bot)
	}
	return fmt.Sprintf("the stopped tournament had %s %q, not %q", m.Setting, m.Was, m.Is)
}

// terms are all that decides how the games go.
type terms struct {
	Settings map[string]string `json:"settings"`
	Bots     []botTerms        `json:"bots"`
	Rules    string            `json:"rules"`
}

type botTerms struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

func (t *tournament) terms() terms {
	rules, _ := json.Marshal(t.rules.Settings) // numbers and lists of them always marshal
	own := terms{Rules: fmt.Sprintf("%.8x", sha256.Sum256(rules)), Settings: map[string]string{
		"mode": t.rules.Name, "map": t.rules.Options.Map, "seed": strconv.FormatInt(t.Seed, 10),
		"games": strconv.Itoa(t.Games), "seats": strconv.Itoa(t.Seats), "max-ticks": strconv.Itoa(t.MaxTicks),
	}}
	maps.Copy(own.Settings, t.Settings)
	for _, e := range t.Entrants {
		own.Bots = append(own.Bots, botTerms{e.Name, fmt.Sprintf("%d/%s", e.Level, e.Version)})
	}
	// They are compared as the file gives them back, which is without invalid UTF-8.
	stored, _ := json.Marshal(own)
	_ = json.Unmarshal(stored, &own)
	return own
}

// mismatch looks at the bots first, since their number sets some defaults.
func (was terms) mismatch(is terms) error {
	version := func(bots []botTerms, name string) string {
		if i := slices.IndexFunc(bots, func(b botTerms) bool { return b.Name == name }); i >= 0 {
			return bots[i].Version
		}
		return ""
	}
	for _, b := range slices.Concat(was.Bots, is.Bots) {
		if m := (Mismatch{Bot: b.Name, Was: version(was.Bots, b.Name), Is: version(is.Bots, b.Name)}); m.Was != m.Is {
			return &m
		}
	}
	if !slices.Equal(was.Bots, is.Bots) {
		return &Mismatch{Setting: "bot", Was: namesOf(was.Bots), Is: namesOf(is.Bots)}
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(is.Settings)), slices.Sorted(maps.Keys(was.Settings))) {
		if was.Settings[name] != is.Settings[name] {
			return &Mismatch{Setting: name, Was: was.Settings[name], Is: is.Settings[name]}
		}
	}
	if was.Rules != is.Rules {
		return &Mismatch{Setting: "rules", Was: was.Rules, Is: is.Rules}
	}
	return nil
}

func namesOf(bots []botTerms) string {
	names := make([]string, len(bots))
	for i, b := range bots {
		names[i] = b.Name
	}
	return strings.Join(names, ", ")
}

// A journal is the file in which a tournament notes its games.
type journal struct {
	file *os.File
	lock *flock.Flock
}

// openJournal adds the games of a stopped tournament to tally, unless it is to restart.
func openJournal(path string, own terms, tally *tally, restart bool) (*journal, error) {
	// On Windows a lock on the file itself would keep us from writing it.
	j := &journal{lock: flock.New(path + ".lock")}
	locked, err := j.lock.TryLock()
	if err == nil && !locked {
		return nil, fmt.Errorf("%w %s", ErrJournalInUse, path)
	} else if err == nil {
		j.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	}
	if err != nil {
		j.close()
		return nil, fmt.Errorf("can't keep the journal: %w", err)
	}
	sound, err := j.read(own, tally, restart)
	if err == nil {
		err = j.cut(sound, own)
	}
	if err != nil {
		j.close()
		return nil, err
	}
	return j, nil
}

// read returns how many bytes are worth keeping. A line that was cut off or
// damaged ends them, and the games from there on are played again.
func (j *journal) read(own terms, tally *tally, restart bool) (sound int, err error) {
	lines := bufio.NewReader(j.file)
	start, _ := lines.Peek(len(journalSignature))
	if !strings.HasPrefix(journalSignature, string(start)) {
		return 0, fmt.Errorf("%s %w", j.file.Name(), ErrForeignJournal)
	}
	read, _ := lines.Discard(len(start))
	next := func(value any) bool {
		line, err := lines.ReadBytes('\n')
		read += len(line)
		return err == nil && json.Unmarshal(line, value) == nil
	}
	var was terms
	if restart || !next(&was) {
		return 0, nil
	}
	mismatch := was.mismatch(own)
	for {
		var game Game
		switch {
		case !next(&game):
			return sound, nil
		case mismatch != nil:
			return 0, mismatch
		case !tally.takes(game):
			return sound, nil
		}
		tally.add(game)
		sound = read
	}
}

func (j *journal) cut(size int, own terms) error {
	_, err := j.file.Seek(int64(size), io.SeekStart)
	if err = errors.Join(err, j.file.Truncate(int64(size))); err != nil || size > 0 {
		return err
	}
	return j.write(journalSignature, own)
}

func (j *journal) add(game Game) error { return j.write("", game) }

func (j *journal) write(before string, value any) error {
	line, _ := json.Marshal(value) // strings and numbers always marshal
	if _, err := fmt.Fprintf(j.file, "%s%s\n", before, line); err != nil {
		return fmt.Errorf("can't keep the journal: %w", err)
	}
	return nil
}

func (j *journal) close() {
	_, _ = j.file.Close(), j.lock.Close()
	_ = os.Remove(j.lock.Path())
}
