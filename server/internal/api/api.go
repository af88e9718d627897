// Package api is the server's HTTP face: the websocket's door, the health
// checks and the JSON routes.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/members"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/socket"
)

const requestTimeout = 10 * time.Second

// Config is what the routes need.
type Config struct {
	Hub     *hub.Hub
	Archive *archive.Archive
	Quota   *quota.Quota
	Metrics *metrics.Metrics
	Maps    []engine.Map
	Version string
	// Page gets the requests that no other route takes. It may be nil.
	Page           http.Handler
	PathPrefix     string
	PublicURL      *url.URL
	TLS            bool
	SSHPort        int
	TrustedProxies []netip.Prefix
	AllowedOrigins []string
	// Members is nil on a server that is open to all. LoginPage may be nil.
	Members   *members.Lock
	LoginPage func(w http.ResponseWriter, r *http.Request, status int, why protocol.Code)
	// Node is nil on a lone server.
	Node Node
}

// A Node is this server's part in a cluster.
type Node interface {
	// Ready reports why the node can't take players.
	Ready(context.Context) error
	// Forwarded reports whether another node has sent the request.
	Forwarded(*http.Request) bool
	// Hop fills in a client whom another node has forwarded, and refuses a false
	// claim to be one.
	Hop(*http.Request, *hub.Client) *protocol.Error
}

// API is an http.Handler.
type API struct {
	Config
	routes   *http.ServeMux
	upgrader *socket.Upgrader
	// advertised is where the server listens, as other machines would reach it.
	advertised atomic.Pointer[url.URL]
}

// New returns the server's routes.
func New(config Config) *API {
	a := &API{Config: config, routes: http.NewServeMux()}
	a.upgrader = socket.NewUpgrader(a.countRefusal)
	a.routes.HandleFunc("GET /ws", a.socket)
	a.routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	a.routes.HandleFunc("GET /readyz", a.ready)
	for pattern, route := range map[string]route{
		"GET /api/v1/info":          a.info,
		"GET /api/v1/rooms":         a.rooms,
		"GET /api/v1/scores":        a.scores,
		"GET /api/v1/history":       a.history,
		"GET /api/v1/best":          a.best,
		"GET /api/v1/me":            a.me,
		"GET /api/v1/leaders":       a.leaders,
		"GET /api/v1/daily":         a.daily,
		"POST /api/v1/links":        a.showCode,
		"POST /api/v1/links/redeem": a.enterCode,
		"GET /api/v1/saves":         a.saves,
		"POST /api/v1/saves":        a.importSave,
		"GET /api/v1/saves/{id}":    a.exportSave,
		"DELETE /api/v1/saves/{id}": a.deleteSave,
		"GET /api/v1/replays":       a.replays,
		"GET /api/v1/replays/{id}":  a.replay,
		"GET /api/":                 unknownRoute,
	} {
		a.routes.Handle(pattern, a.answer(route))
	}
	if a.Page != nil {
		a.routes.Handle("GET /", a.Page)
	}
	return a
}

// ServeHTTP takes paths with and without the prefix, since a proxy may or may
// not strip it, and health checks often go around the proxy.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch {
	case a.PathPrefix != "" && r.URL.Path == a.PathPrefix:
		// The page's links are relative, and need the slash.
		http.Redirect(w, r, a.PathPrefix+"/", http.StatusFound)
	case a.PathPrefix != "" && strings.HasPrefix(r.URL.Path, a.PathPrefix+"/"):
		http.StripPrefix(a.PathPrefix, gate{a, a.PathPrefix}).ServeHTTP(w, r)
	default:
		gate{a, ""}.ServeHTTP(w, r)
	}
}

func (a *API) socket(w http.ResponseWriter, r *http.Request) {
	c := &hub.Client{Room: r.URL.Query().Get("room"), Address: a.clientAddress(r), Endpoint: a.endpoint(r)}
	if local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr); ok {
		c.InProcess = local.Network() == "pipe"
	}
	refusal := a.checkOrigin(r)
	if refusal == nil && a.Node != nil {
		refusal = a.Node.Hop(r, c)
	}
	if refusal != nil {
		a.refuse(w, refusal)
		return
	}
	var err error
	if c.Conn, err = a.upgrader.Upgrade(w, r); err == nil {
		a.Hub.Serve(c)
	}
}

// owner is the archive's key for whoever sent r.
func (a *API) owner(r *http.Request) string { return a.Quota.Account(a.clientAddress(r)).Owner() }

func (a *API) ready(w http.ResponseWriter, r *http.Request) {
	switch {
	case a.Hub.Stopping():
		http.Error(w, "shutting down", http.StatusServiceUnavailable)
	case a.Node != nil && a.Node.Ready(r.Context()) != nil:
		http.Error(w, "this node can't reach the database", http.StatusServiceUnavailable)
	case !a.Archive.Available():
		http.Error(w, "games can be played, but nothing is being stored", http.StatusServiceUnavailable)
	default:
		_, _ = w.Write([]byte("ready\n"))
	}
}

// A route returns a file, a message, or something else to send as JSON. An
// error that is not a refusal is taken for a failure of the database.
type route func(*http.Request) (any, error)

type file struct {
	name, contentType string
	data              []byte
}

func (a *API) answer(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		account := a.Quota.Account(a.clientAddress(r))
		if refusal := account.Request(); refusal != nil {
			a.refuse(w, refusal)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		var value any
		var err error
		account.Measure(func() { value, err = route(r.WithContext(ctx)) })
		if refusal, refused := errors.AsType[*protocol.Error](err); refused {
			a.refuse(w, refusal)
		} else if err == nil {
			send(w, http.StatusOK, value)
		} else if r.Context().Err() == nil {
			a.refuse(w, a.Hub.Unavailable(err))
		}
	}
}

func send(w http.ResponseWriter, status int, value any) {
	contentType := "application/json"
	var body []byte
	switch value := value.(type) {
	case file:
		contentType, body = value.contentType, value.data
		w.Header().Set("Content-Disposition", `attachment; filename="`+value.name+`"`)
	case protocol.Message:
		body = protocol.Encode(value)
	default:
		body, _ = json.Marshal(value) // the protocol's types always marshal
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

func (a *API) refuse(w http.ResponseWriter, refusal *protocol.Error) {
	a.countRefusal(refusal.Code)
	send(w, statusOf(refusal.Code), refusal)
}

func (a *API) countRefusal(code protocol.Code) {
	a.Metrics.Refusals.WithLabelValues(string(code)).Inc()
}

func statusOf(code protocol.Code) int {
	switch code {
	case protocol.CodeBadToken, protocol.CodeMembersOnly, protocol.CodeWrongPassword:
		return http.StatusUnauthorized
	case protocol.CodeBadOrigin, protocol.CodeNotAllowed, protocol.CodeBanned:
		return http.StatusForbidden
	case protocol.CodeNotFound, protocol.CodeUnknownSave, protocol.CodeUnknownLink:
		return http.StatusNotFound
	case protocol.CodeUsedLink, protocol.CodeExpiredLink:
		return http.StatusGone
	case protocol.CodeTooManySaves, protocol.CodeOwnLink:
		return http.StatusConflict
	case protocol.CodeTooBig:
		return http.StatusRequestEntityTooLarge
	case protocol.CodeTooManyRequests, protocol.CodeShareUsed, protocol.CodeTooManyGuesses:
		return http.StatusTooManyRequests
	case protocol.CodeUnavailable, protocol.CodeShuttingDown, protocol.CodeSaveFailed:
		return http.StatusServiceUnavailable
	}
	return http.StatusBadRequest
}

func unknownRoute(*http.Request) (any, error) {
	return nil, protocol.Errorf(protocol.CodeNotFound, "There is no such route. Try /api/v1/info or /api/v1/rooms.")
}
