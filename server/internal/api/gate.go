package api

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/members"
)

const (
	loginRoute    = "/api/v1/login"
	cookieSeconds = 365 * 24 * 60 * 60
)

// A gate stands before all routes. On a server for members it passes on nothing
// but the health checks without the key, so a new route needs no thought.
type gate struct {
	*API
	// root is the path at which the browser sees the server, without a final slash.
	root string
}

func (g gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Links keep working on a server that has given up its password.
	r, linked := withoutKey(r)
	switch {
	case r.Method == http.MethodPost && r.URL.Path == loginRoute:
		g.answer(func(r *http.Request) (any, error) { return g.login(r, linked) })(w, r)
	case linked != "" && !forPrograms(r):
		g.followLink(w, r, linked)
	case g.Members != nil && r.Method == http.MethodPost && !forPrograms(r) && isForm(r):
		g.takeForm(w, r)
	case g.admits(r, linked):
		g.routes.ServeHTTP(w, r)
	default:
		g.turnAway(w, r, members.Stranger())
	}
}

// withoutKey takes whatever stands in a key's place off the path, so that a link
// that was cut short leads to the login page too.
func withoutKey(r *http.Request) (rest *http.Request, key string) {
	after, found := strings.CutPrefix(r.URL.EscapedPath(), protocol.KeyPath)
	if key, _, _ = strings.Cut(after, "/"); !found || key == "" {
		return r, ""
	}
	rest = r.Clone(r.Context())
	rest.URL.RawPath = after[len(key):]
	rest.URL.Path, _ = url.PathUnescape(rest.URL.RawPath) // it was escaped just above
	return rest, key
}

func forPrograms(r *http.Request) bool {
	return r.URL.Path == "/ws" || strings.HasPrefix(r.URL.Path, "/api/")
}

func isForm(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded")
}

func (g gate) admits(r *http.Request, linked string) bool {
	if g.Members == nil || g.Members.Opens(linked) || g.Members.Opens(r.Header.Get(protocol.KeyHeader)) {
		return true
	}
	switch r.URL.EscapedPath() {
	case "/healthz", "/readyz":
		return true
	case "/ws":
		if g.Node != nil && g.Node.Forwarded(r) {
			return true
		}
	}
	return slices.ContainsFunc(r.CookiesNamed(g.cookieName()), func(c *http.Cookie) bool { return g.Members.Opens(c.Value) })
}

// login gives a program the key for the password.
func (g gate) login(r *http.Request, linked string) (any, error) {
	if refusal := g.checkOrigin(r); refusal != nil {
		return nil, refusal
	}
	if !g.admits(r, linked) {
		var login protocol.Login
		if json.NewDecoder(io.LimitReader(r.Body, protocol.MaxMessageBytes)).Decode(&login) != nil {
			return nil, protocol.Errorf(protocol.CodeBadMessage, `A login is {"password":"…"}, in at most %d bytes.`, protocol.MaxMessageBytes)
		}
		if refusal := g.Members.Try(g.clientAddress(r), login.Password); refusal != nil {
			return nil, refusal
		}
	}
	return protocol.Membership{Key: g.key()}, nil
}

// followLink moves the key from the address to a cookie before any page loads, so
// that it shows in no address bar, bookmark or Referer.
func (g gate) followLink(w http.ResponseWriter, r *http.Request, key string) {
	if g.Members != nil && g.Members.Opens(key) {
		g.setCookie(w, r)
	}
	path := r.URL.EscapedPath()
	redirect(w, r, strings.Repeat("../", 1+strings.Count(path, "/"))+strings.TrimPrefix(path, "/"))
}

// takeForm answers the login page, which posts to the address that was asked for.
func (g gate) takeForm(w http.ResponseWriter, r *http.Request) {
	// Another site's page could use up the guesses of its visitor's school.
	refusal := g.checkOrigin(r)
	if refusal == nil {
		r.Body = http.MaxBytesReader(w, r.Body, protocol.MaxMessageBytes)
		refusal = g.Members.Try(g.clientAddress(r), r.PostFormValue("password"))
	}
	if refusal != nil {
		g.turnAway(w, r, refusal)
		return
	}
	g.setCookie(w, r)
	path := r.URL.EscapedPath()
	redirect(w, r, "./"+path[strings.LastIndex(path, "/")+1:])
}

// redirect leaves its target relative, unlike http.Redirect, since a proxy may
// have stripped a prefix.
func redirect(w http.ResponseWriter, r *http.Request, target string) {
	if r.URL.RawQuery != "" {
		target += "?" + r.URL.RawQuery
	}
	w.Header().Set("Location", target)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.WriteHeader(http.StatusSeeOther)
}

func (g gate) turnAway(w http.ResponseWriter, r *http.Request, refusal *protocol.Error) {
	if g.LoginPage == nil || forPrograms(r) {
		g.refuse(w, refusal)
		return
	}
	g.countRefusal(refusal.Code)
	g.LoginPage(w, r, statusOf(refusal.Code), refusal.Code)
}

// cookieName differs between servers, since all ports of a host share cookies.
func (g gate) cookieName() string { return "snake_" + g.Members.ID() }

func (g gate) setCookie(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{
		Name: g.cookieName(), Value: g.Members.Key(), MaxAge: cookieSeconds,
		Path: strings.TrimSuffix(cmp.Or(g.forwarded(r, "X-Forwarded-Prefix"), g.root), "/") + "/",
		// Strict would ask a member again who follows a link from their mail.
		HttpOnly: true, Secure: g.secure(r), SameSite: http.SameSiteLaxMode,
	})
}

// key returns "" on a server that is open to all.
func (a *API) key() string {
	if a.Members == nil {
		return ""
	}
	return a.Members.Key()
}
