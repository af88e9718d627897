package web

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

var (
	//go:embed login.html
	loginHTML string
	//go:embed login.css
	loginCSS string
)

// loginFrame is the page without its words, and its security policy. It is one
// file with no script, since a stranger may load nothing else.
var loginFrame = sync.OnceValues(func() (page, policy string) {
	style := string(pageColors()) + loginCSS
	digest := sha256.Sum256([]byte(style))
	icon, _ := assetFiles.ReadFile("assets/icon.svg") // it is embedded
	page = strings.NewReplacer("STYLE", style, "ICON", "data:image/svg+xml;base64,"+base64.StdEncoding.EncodeToString(icon)).Replace(loginHTML)
	return page, "default-src 'none'; img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; " +
		"style-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
})

// LoginPage asks for the password of a server for members, in the browser's
// language, and says why the last one was refused. Its form posts the field
// "password" to the address at which it is shown.
func LoginPage(w http.ResponseWriter, r *http.Request, status int, why protocol.Code) {
	page, policy := loginFrame()
	l, problem := acceptedLanguage(r), ""
	if why != protocol.CodeMembersOnly {
		problem = l.Say("error." + string(why))
	}
	words := map[string]string{
		"language": l.Say("language.tag"), "title": l.Say("about.title"), "heading": l.Say("login.title"), "advice": l.Say("login.advice"),
		"label": l.Say("login.password"), "problem": problem, "button": l.Say("login.enter"),
	}
	for name, said := range words {
		page = strings.Replace(page, "{{"+name+"}}", html.EscapeString(said), 1)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", "no-store")
	// Under no-referrer, a form's Origin would be "null".
	w.Header().Set("Referrer-Policy", "same-origin")
	w.WriteHeader(status)
	_, _ = w.Write([]byte(page))
}

func acceptedLanguage(r *http.Request) text.Language {
	const maxBytes = 200
	accepted := r.Header.Get("Accept-Language")
	tags, _, _ := language.ParseAcceptLanguage(accepted[:min(len(accepted), maxBytes)]) // none, if it is malformed
	for _, tag := range tags {
		if l, found := text.Match(tag.String()); found {
			return l
		}
	}
	return text.English
}
