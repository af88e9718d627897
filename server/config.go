package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"runtime"
	"strings"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/members"
	"snake.example/snake/server/internal/quota"
)

// Config describes a server. Only DataDir is required.
type Config struct {
	// DataDir holds the SQLite database, and is made if it is missing.
	DataDir string
	// DatabaseURL, such as postgres://…, is used instead of that database.
	DatabaseURL string
	// Ephemeral is for a server inside a client: it keeps scores, saves and
	// replays, but neither checkpoints nor restores rooms.
	Ephemeral bool
	// MapsDir holds maps to offer beside the built-in ones.
	MapsDir string
	// Page serves the requests that no other route takes; nil answers 404.
	Page http.Handler
	// Logger gets the server's log; nil discards it.
	Logger *slog.Logger
	// Version is reported at /api/v1/info.
	Version string

	// Password, if set, makes the server one for members: without it, or the key
	// that invitations carry in its place, only the health checks answer.
	Password string
	// LoginPage shows a browser the form for the password, as web.LoginPage does.
	// With nil, a browser gets in by an invitation only.
	LoginPage func(w http.ResponseWriter, r *http.Request, status int, why protocol.Code)

	// NoChat turns chat off in every room.
	NoChat bool
	// BlockedWords is a file of words that names, rooms' names and chat may not hold.
	BlockedWords string
	// Keep is how long games, replays and saves are kept; 0 leaves that to the limits.
	Keep time.Duration

	// PathPrefix, such as /games/snake, may precede every route.
	PathPrefix string
	// PublicURL is the address in invitations; empty uses each player's own.
	PublicURL string
	// TLS says that the listener speaks TLS, so that invitations say https.
	TLS bool
	// SSHPort is named in invitations; 0 leaves SSH out.
	SSHPort int
	// TrustedProxies may name the client in X-Forwarded-For and its kin.
	TrustedProxies []netip.Prefix
	// AllowedOrigins are other sites whose pages may connect; "*" allows all.
	AllowedOrigins []string

	// Advertise is the address at which other nodes reach this one. With
	// ClusterSecret it joins the nodes that share DatabaseURL into one service.
	Advertise     string
	ClusterSecret string

	// MaxPerAddress bounds one address's connections. Unless it is 0, or the
	// server is Ephemeral, an address also gets only a share of the other limits
	// and of the server's time. 0 lifts every per-address limit.
	MaxPerAddress int

	// For each of these, 0 means its default.
	MaxRooms    int   // rooms at once
	MaxBots     int   // snakes that all rooms may fill with bots
	MaxCells    int   // cells of all boards
	MaxWatchers int   // watchers of one room
	ReplayBytes int64 // stored replays, of which the oldest go first
}

// The defaults of Config's limits.
const (
	DefaultMaxRooms    = 10_000
	DefaultMaxBots     = 20_000
	DefaultMaxCells    = 32_000_000
	DefaultMaxWatchers = 5_000
	DefaultReplayBytes = 256 << 20
)

// maxStoredGames keeps a database near a gigabyte.
const maxStoredGames = 2_000_000

// complete checks c and fills in its defaults.
func (c *Config) complete() error {
	switch {
	case c.DataDir == "" && c.DatabaseURL == "":
		return errors.New("a server needs a data folder or a database URL")
	case min(c.MaxPerAddress, c.MaxRooms, c.MaxBots, c.MaxCells, c.MaxWatchers) < 0 || c.ReplayBytes < 0 || c.Keep < 0:
		return errors.New("a limit can't be negative")
	}
	if err := members.CheckPassword(c.Password); c.Password != "" && err != nil {
		return err
	}
	c.MaxRooms = cmp.Or(c.MaxRooms, DefaultMaxRooms)
	c.MaxBots = cmp.Or(c.MaxBots, DefaultMaxBots)
	c.MaxCells = cmp.Or(c.MaxCells, DefaultMaxCells)
	c.MaxWatchers = cmp.Or(c.MaxWatchers, DefaultMaxWatchers)
	c.ReplayBytes = cmp.Or(c.ReplayBytes, DefaultReplayBytes)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	c.PathPrefix = strings.TrimSuffix(path.Clean("/"+c.PathPrefix), "/")
	return nil
}

func (c *Config) limits() quota.Limits {
	return quota.Limits{
		PerAddress: c.MaxPerAddress, NoShares: c.Ephemeral,
		Rooms: c.MaxRooms, Bots: c.MaxBots, Cells: c.MaxCells, Watchers: c.MaxWatchers,
		// A class needs more than a quarter of a lone processor.
		Processors: float64(max(runtime.GOMAXPROCS(0), 2)),
	}
}

// lock returns nil for a server that is open to all.
func (c *Config) lock(secret string) *members.Lock {
	if c.Password == "" {
		return nil
	}
	return members.NewLock(c.Password, secret)
}

// publicURL returns nil if none is set.
func (c *Config) publicURL() (*url.URL, error) {
	if c.PublicURL == "" {
		return nil, nil
	}
	public, err := url.Parse(c.PublicURL)
	if err != nil || public.Host == "" || public.Scheme != "http" && public.Scheme != "https" {
		return nil, fmt.Errorf("the public URL %q must look like https://example.org/snake", c.PublicURL)
	}
	return &url.URL{Scheme: public.Scheme, Host: public.Host, Path: cmp.Or(strings.TrimSuffix(public.Path, "/"), c.PathPrefix)}, nil
}
