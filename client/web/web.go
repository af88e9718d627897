// Package web serves the browser client: one page of plain ES modules, embedded
// in the binary, and another for a big screen. Each expects a snake server's
// websocket and HTTP API beside it, and uses relative URLs only, so it works under
// any path prefix.
package web

import (
	"net/http"
	"strings"
	"sync"
)

// Chat and names come from strangers, so the page may run only its own files
// and may not turn any string into markup.
const securityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// Handler serves the page at /, /r/ROOM and /replay/ID, the big screen at
// /tv/ROOM, and the files that they load. Requests must arrive with any path prefix
// already stripped.
func Handler() http.Handler {
	// A program that nobody browses to doesn't pay for the site when it starts.
	built := sync.OnceValue(newSite)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { built().serve(w, r) })
}

func (s *site) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", securityPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// The address of a private room is its only lock.
	w.Header().Set("Referrer-Policy", "no-referrer")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "This address only answers GET.", http.StatusMethodNotAllowed)
		return
	}

	// The escaped path is the one that the browser resolves relative URLs against.
	parts := strings.Split(strings.TrimPrefix(r.URL.EscapedPath(), "/"), "/")
	switch first, depth := parts[0], len(parts)-1; {
	case first == "" && depth == 0, (first == "r" || first == "replay") && depth > 0 && depth < len(s.players.pages):
		s.players.pages[depth].serve(w, r, revalidate)
	case first == "tv" && depth < len(s.tv.pages):
		s.tv.pages[depth].serve(w, r, revalidate)
	case first == "assets" && depth >= 2:
		s.serveAsset(w, r, parts[1], strings.Join(parts[2:], "/"))
	case first == "qr.svg" && depth == 0:
		serveQR(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (s *site) serveAsset(w http.ResponseWriter, r *http.Request, version, name string) {
	from := s.tv
	if version == s.players.version {
		from = s.players
	}
	switch asset, ok := from.assets[name]; {
	case !ok:
		http.NotFound(w, r)
	case version == from.version:
		asset.serve(w, r, keepForever)
	default:
		// The page came from another node, in the middle of an upgrade.
		asset.serve(w, r, revalidate)
	}
}
