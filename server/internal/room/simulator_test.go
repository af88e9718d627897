package room

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/match"
)

var (
	simSeeds = flag.Uint64("seeds", 180, "how many seeds TestSimulator plays")
	simFirst = flag.Uint64("first-seed", 0, "the first of them")
)

const (
	simEventsPerSeed = 60
	simPeople        = 5
)

// A sim is a server's rooms, its disk and some people, on fake time. All that
// happens follows from the seed.
type sim struct {
	random *rand.Rand
	now    time.Time
	mode   string
	maps   []engine.Map
	bot    *bot.Bot
	// courses spares dealing a day's again for each check.
	courses map[calendar.Day]engine.Settings

	rooms  []*simRoom
	people []*simPerson
	disk   *simDisk
	rounds map[simRoundKey]simRound
	// owed lists the endings that were handed over in this run of the server.
	owed  []simEnding
	named int // rooms and rounds so far

	// sabotage runs after each event and before its checks.
	sabotage func(s *sim, event string)
	story    []string
	counts   map[string]int
	decoded  simDecoded
}

// A simFault is a broken promise, which ends the seed.
type simFault string

func (s *sim) failf(format string, args ...any) { panic(simFault(fmt.Sprintf(format, args...))) }

func (s *sim) oneIn(n int) bool { return s.random.IntN(n) == 0 }

func simPick[T any](s *sim, items ...T) T { return items[s.random.IntN(len(items))] }

func simulate(seed uint64, maps []engine.Map, sabotage func(*sim, string)) (counts map[string]int, err error) {
	modes := simModes()
	s := &sim{
		random: rand.New(rand.NewPCG(seed, 4)), now: time.Unix(1e9, 0), mode: modes[seed%uint64(len(modes))].Name,
		maps: maps, bot: bot.New(bot.Easy), rounds: map[simRoundKey]simRound{}, sabotage: sabotage, counts: map[string]int{},
	}
	s.disk, s.courses = newSimDisk(s), map[calendar.Day]engine.Settings{}
	s.nearMidnight()
	defer func() {
		cause := recover()
		if _, fault := cause.(simFault); cause != nil && !fault {
			cause = fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())
		}
		if cause != nil {
			err = fmt.Errorf("seed %d: %v\nafter: %s", seed, cause, strings.Join(s.story, "; "))
		}
	}()
	for range 1 + s.random.IntN(simPeople) {
		// Names and tokens repeat, one name is a bot's, and some people are guests.
		s.people = append(s.people, &simPerson{name: simPick(s, "ada", "lin", "max", "Viper"), player: simPick(s, "", "one", "two", "two")})
	}
	events := s.events()
	for played := 0; played < simEventsPerSeed; {
		who := s.random.IntN(len(s.people))
		event := simPick(s, events...)
		if !event.fits(s.people[who]) {
			continue
		}
		played++
		s.counts[event.name]++
		s.story = append(s.story, fmt.Sprint(who, " ", event.name))
		event.run(s, s.people[who])
		s.settle()
		if s.sabotage != nil {
			s.sabotage(s, event.name)
		}
		s.check()
	}
	s.story = append(s.story, "everyone tries to play")
	s.checkPlayGoesOn()
	return s.counts, nil
}

// settle lets people read, and hard bots answer or be late. The outbox sometimes
// has no time to run.
func (s *sim) settle() {
	if !s.oneIn(3) {
		s.disk.work()
	}
	for _, r := range s.rooms {
		if q := r.core.Question(); q != nil && !s.oneIn(3) {
			for _, id := range q.IDs {
				r.core.Answer(q, id, s.bot.Move(q.Game, id))
			}
			r.core.Wake(s.now)
		}
	}
	for _, p := range s.people {
		if p.connected() && !p.link.stalled {
			p.link.read()
		}
	}
}

// pass lets time go by, for at most that many ticks, with checks after each wake.
func (s *sim) pass(d time.Duration, ticks int) {
	end, lastTick, sameInstant := s.now.Add(d), s.counts["ticks"]+ticks, 0
	for {
		var next *simRoom
		for _, r := range s.rooms {
			if !r.core.Ended() && (next == nil || r.core.Deadline().Before(next.core.Deadline())) {
				next = r
			}
		}
		if next == nil || next.core.Deadline().After(end) {
			s.now = end
			return
		}
		if deadline := next.core.Deadline(); deadline.After(s.now) {
			if s.counts["ticks"] >= lastTick {
				return
			}
			s.now, sameInstant = deadline, 0
		} else if sameInstant++; sameInstant > 100 {
			s.failf("room %s wakes again and again without time passing", next.name)
		}
		next.core.Wake(s.now)
		s.settle()
		s.checkRoom(next)
	}
}

// anyRules favours small boards and slow ticks, on which rounds end and seats
// expire within a few ticks.
func (s *sim) anyRules() match.Rules {
	for {
		o := protocol.Options{Private: s.oneIn(3)}
		if !s.oneIn(12) {
			o.Width, o.Height = new(5+s.random.IntN(8)), new(5+s.random.IntN(8))
			o.TickMS, o.Countdown = simPick(s, nil, new(2000), new(2000)), simPick(s, nil, new(0), new(1))
			o.MaxPlayers, o.Bots = simPick(s, new(2), new(3), new(4), new(8)), simPick(s, nil, new(0), new(0), new(2))
			o.Target, o.Wrap = simPick(s, nil, new(1), new(3)), simPick(s, nil, nil, new(true), new(false))
			o.Lockstep, o.BotLevel = simPick(s, nil, nil, nil, new(true)), simPick(s, "easy", "", "hard")
		}
		if s.oneIn(3) {
			o.Rounds, o.Teams, o.Mix = simPick(s, nil, new(1), new(2), new(3)), simPick(s, nil, nil, new(2), new(3)), s.oneIn(4)
		}
		if o.Fit = s.oneIn(4); o.Fit && s.oneIn(6) {
			o.Width, o.Height, o.MaxPlayers, o.Bots, o.BotLevel = nil, nil, nil, new(9), "easy"
		}
		if s.oneIn(15) {
			o.Width, o.Height, o.Map, o.MaxPlayers = nil, nil, simPick(s, s.maps...).Name, simPick(s, new(4), new(40))
		}
		speed := simPick(s, "", protocol.Rising, protocol.Rising)
		if rules, refusal := match.Resolve(s.mode, speed, o, s.maps); refusal == nil {
			rules.Settings.BonusEvery /= 80 // so that rounds of a few ticks have bonuses
			s.story = append(s.story, string(protocol.Encode(&protocol.Join{Mode: s.mode, Speed: speed, Options: o})))
			return rules
		}
	}
}

func TestSimulator(t *testing.T) {
	totals, builtIn, failures := map[string]int{}, engine.Maps(), 0
	for seed := *simFirst; seed < *simFirst+*simSeeds && failures < 5; seed++ {
		counts, err := simulate(seed, builtIn, nil)
		if err != nil {
			t.Errorf("%v\nrepeat it with -first-seed %d -seeds 1", err, seed)
			failures++
		}
		for name, n := range counts {
			totals[name] += n
		}
	}
	t.Logf("%d seeds: %v", *simSeeds, totals)
	for _, name := range []string{
		"ticks", "steps read", "frames read", "resumed", "loaded", "restored", "seats expired",
		"results stored", "results repeated", "practice stored", "results set aside", "players warned", "rescued", "older saves passed over",
		"courses finished", "courses of an earlier day", "late runs",
		"team checks", "points kept", "champions", "called from the line", "quickened", "bonuses held",
	} {
		if totals[name] == 0 && *simSeeds >= 100 {
			t.Errorf("the simulation never reached %q", name)
		}
	}
}

func TestTheSimulatorCatchesPlantedFaults(t *testing.T) {
	for symptom, plant := range map[string]func(c *Core, event string){
		"has no owner": func(c *Core, event string) {
			if event == "leaves" && c.lineup.round.running() {
				c.lineup.round.match.Join(1000)
			}
		},
		"sees another picture": func(c *Core, _ string) {
			for _, m := range c.members.list {
				m.picture = current // a skipped reader gets no whole frame
			}
		},
		"is stored twice": func(c *Core, event string) {
			if event == "server crashes" && c.lineup.round.running() {
				c.lineup.round.ID = NewSecret(c.env.Rand)
			}
		},
		"the points of": func(c *Core, _ string) {
			if table := &c.lineup.series; len(table.Snakes) > 0 {
				table.Snakes[0].Earned = nil
			}
		},
		"replaced by older state": func(c *Core, _ string) {
			c.env.Keeper.(*simRoom).sim.disk.lastWriteWins = true
		},
	} {
		sabotage := func(s *sim, event string) {
			for _, r := range s.rooms {
				plant(r.core, event)
			}
		}
		seed, builtIn := uint64(0), engine.Maps()
		for ; seed < 3000; seed++ {
			if _, err := simulate(seed, builtIn, sabotage); err != nil && strings.Contains(err.Error(), symptom) {
				break
			}
		}
		if t.Logf("%q: seed %d", symptom, seed); seed == 3000 {
			t.Errorf("no seed found that something %s", symptom)
		}
	}
}
