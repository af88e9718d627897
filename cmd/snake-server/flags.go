package main

import (
	"errors"
	"log/slog"
	"net/netip"
	"os"
	"strings"
)

// commandLine is every setting and command. The secrets are plain strings,
// checked in Validate, because a value that fails to parse is quoted back.
type commandLine struct {
	Config   string `type:"path" placeholder:"FILE" help:"Read settings from a TOML file. Flags and variables win over it."`
	Data     string `type:"path" placeholder:"DIR" default:"${data}" help:"Keep the database, the certificate and the SSH host key here (default: ${default})."`
	Database string `placeholder:"URL" help:"Store everything in PostgreSQL, at postgres://USER:PASSWORD@HOST/NAME."`

	Listen   address  `group:"Serving" placeholder:"ADDR" default:":7654" help:"Serve players and browsers here (default: ${default}, or :443 with --domain)."`
	SSH      address  `group:"Serving" placeholder:"ADDR" help:"Also serve the game over SSH here, such as :2222."`
	Metrics  address  `group:"Serving" placeholder:"ADDR" help:"Serve Prometheus metrics and pprof here, such as 127.0.0.1:9654."`
	Maps     string   `group:"Serving" type:"path" placeholder:"DIR" help:"Offer the maps in this folder too."`
	Password password `group:"Serving" placeholder:"TEXT" help:"Let only members in: those who have this password, or an invitation."`

	Domain         domain          `group:"TLS and proxies" placeholder:"NAME" help:"Serve HTTPS for this name on port 443, with a certificate from Let's Encrypt, whose terms this accepts."`
	Redirect       redirectAddress `group:"TLS and proxies" placeholder:"ADDR" help:"With --domain, lead plain HTTP here to HTTPS, or off (default: :80)."`
	ACMEEmail      string          `group:"TLS and proxies" placeholder:"ADDRESS" help:"Where the certificate authority may write to you."`
	ACMEDirectory  directoryURL    `group:"TLS and proxies" placeholder:"URL" help:"Use this ACME authority instead of Let's Encrypt."`
	ACMERoot       string          `group:"TLS and proxies" type:"path" placeholder:"FILE" help:"Trust this PEM root for the connection to that authority."`
	TLSCert        string          `group:"TLS and proxies" type:"path" placeholder:"FILE" help:"Serve HTTPS with this PEM certificate chain."`
	TLSKey         string          `group:"TLS and proxies" type:"path" placeholder:"FILE" help:"The certificate's PEM private key."`
	TrustedProxies []network       `group:"TLS and proxies" placeholder:"CIDR" help:"Believe X-Forwarded-For from these addresses or networks."`
	AllowedOrigins []origin        `group:"TLS and proxies" placeholder:"URL" help:"Also let pages from these origins connect; * allows all."`
	PathPrefix     pathPrefix      `group:"TLS and proxies" placeholder:"PATH" help:"Serve under this path, such as /games/snake."`
	PublicURL      webURL          `group:"TLS and proxies" placeholder:"URL" help:"The address to show in invitations."`

	Chat         turnedOff `group:"A classroom" placeholder:"on|off" help:"Whether people may chat (default: on)."`
	BlockedWords string    `group:"A classroom" type:"path" placeholder:"FILE" help:"Refuse names, rooms' names and chat that hold a word of this file."`
	KeepDays     days      `group:"A classroom" placeholder:"N" help:"Delete games, replays and saves after this many days."`

	Advertise     string `group:"Several nodes" placeholder:"ADDR" help:"Where the other nodes reach this one."`
	ClusterSecret string `group:"Several nodes" placeholder:"TEXT" help:"The secret that all nodes share."`

	MaxPerAddress count    `group:"Limits" placeholder:"N" default:"64" help:"Connections from one address; 0 lifts every limit and share of an address (default: ${default})."`
	MaxRooms      limit    `group:"Limits" placeholder:"N" default:"${rooms}" help:"Rooms at once (default: ${default})."`
	MaxBots       limit    `group:"Limits" placeholder:"N" default:"${bots}" help:"Built-in bots in all rooms together (default: ${default})."`
	MaxCells      limit    `group:"Limits" placeholder:"N" default:"${cells}" help:"Board cells in all rooms together (default: ${default})."`
	MaxWatchers   limit    `group:"Limits" placeholder:"N" default:"${watchers}" help:"Watchers of one room (default: ${default})."`
	MaxSSH        limit    `group:"Limits" placeholder:"N" default:"500" help:"SSH connections at once (default: ${default})."`
	MaxReplaySize byteSize `group:"Limits" placeholder:"SIZE" default:"${replays}" help:"Space for all replays; the oldest go first (default: ${default})."`

	LogLevel  logLevel  `group:"Logging" placeholder:"LEVEL" default:"info" help:"debug, info, warn or error (default: ${default})."`
	LogFormat logFormat `group:"Logging" placeholder:"FORMAT" default:"text" help:"text or json (default: ${default})."`

	Serve  serveCommand  `cmd:"" default:"1" help:"Host games. This is what runs when no command is given."`
	Health healthCommand `cmd:"" help:"Ask the server that runs with these settings whether it is alive."`
	Admin  adminCommand  `cmd:"" help:"Look after rooms and people, also while a server runs."`
	Backup backupCommand `cmd:"" help:"Copy the SQLite database to a new file, also while a server runs."`
	Move   moveCommand   `cmd:"" help:"Copy the data folder's database into the empty PostgreSQL database at --database."`
}

// Validate checks the settings that depend on each other.
func (c *commandLine) Validate() error {
	if err := c.checkDomain(); err != nil {
		return err
	}
	switch {
	case c.Database != "" && !strings.HasPrefix(c.Database, "postgres://") && !strings.HasPrefix(c.Database, "postgresql://"):
		return errors.New("--database must begin with postgres://; leave it out to use SQLite in the --data folder")
	case (c.TLSCert == "") != (c.TLSKey == ""):
		return errors.New("--tls-cert and --tls-key go together: give both")
	case c.Advertise != "" && (c.Database == "" || c.ClusterSecret == ""):
		return errors.New("--advertise makes this server one of several nodes, which also needs --database and --cluster-secret")
	case c.ClusterSecret != "" && c.Advertise == "":
		return errors.New("--cluster-secret is for one of several nodes, which also needs --advertise")
	}
	return nil
}

func (c *commandLine) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: slog.Level(c.LogLevel)}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

func (c *commandLine) trustedProxies() (prefixes []netip.Prefix) {
	for _, proxy := range c.TrustedProxies {
		prefixes = append(prefixes, netip.Prefix(proxy))
	}
	return prefixes
}

func (c *commandLine) allowedOrigins() (origins []string) {
	for _, allowed := range c.AllowedOrigins {
		origins = append(origins, string(allowed))
	}
	return origins
}
