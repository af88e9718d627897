package e2e

import (
	"fmt"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

const webToken = "the-browsers-own-token"

// startPlayer opens a browser whose player is called web, and has webToken.
func startPlayer(t testing.TB, url string) *browser {
	t.Helper()
	page := startBrowser(t)
	page.Open(url, "Quick race")
	page.Remember("name", "web")
	page.Remember("token", webToken)
	return page
}

func (b *browser) Remember(setting, value string) {
	b.t.Helper()
	b.Eval(fmt.Sprintf(`localStorage["snake:/:%s"] = %q`, setting, value))
}

// Choose moves a visible list to a value, as an arrow key does.
func (b *browser) Choose(value string) {
	b.t.Helper()
	eventually(b.t, "a list with "+value, func() bool {
		return b.Eval(fmt.Sprintf(`{
			const list = [...document.querySelectorAll("select:not([name=bot_level]):has([value=%s])")].findLast(e => e.checkVisibility());
			if (list) Object.assign(list, {value: %[1]q}).dispatchEvent(new Event("change", {bubbles: true}));
			list !== undefined }`, value)) == "true"
	})
}

// Submit types into the field of that name, in place of what it holds, and presses Enter.
func (b *browser) Submit(field, text string) {
	b.t.Helper()
	eventually(b.t, "the field "+field, func() bool {
		found, _ := b.tryEval(fmt.Sprintf(`{ const e = document.querySelector("input[name=%s]"); e.focus(); e.select(); true }`, field))
		return found == "true"
	})
	b.Call("Input.insertText", fields{"text": text}, nil)
	b.Press("Enter", "Enter")
}

// Reload returns once the old page is gone and the new one shows all of texts.
func (b *browser) Reload(texts ...string) string {
	b.t.Helper()
	b.Eval(`document.body.replaceChildren()`)
	b.Call("Page.reload", nil, nil)
	return b.AwaitText(texts...)
}

func (b *browser) TextOf(selector string) string {
	b.t.Helper()
	return strings.Join(strings.Fields(b.Eval(fmt.Sprintf(`document.querySelector(%q).innerText`, selector))), " ")
}

func (b *browser) AwaitPhase(phase protocol.Phase) {
	b.t.Helper()
	eventually(b.t, "phase "+string(phase), func() bool {
		shown, _ := b.tryEval(`document.querySelector(".game")?.dataset.phase`)
		return shown == string(phase)
	})
}

// PlaySolo starts a mode from the menus, and returns once a tick has passed.
func (b *browser) PlaySolo(url, mode string) {
	b.t.Helper()
	// Coming from the main menu, no earlier copy of the form can take the clicks.
	b.Open(url+"/#", "Quick race")
	b.Open(url+"/#solo", "Their level")
	b.Act("Mode: " + mode)
	b.Act("Play")
	b.Start()
}

// Start presses a key if the game waits for one, and returns once a tick has passed.
func (b *browser) Start() {
	b.t.Helper()
	b.Await(`document.querySelector(".running")`)
	b.Press("ArrowUp", "ArrowUp")
	b.AwaitPhase(protocol.PhasePlaying)
	b.Eval(`new Promise(done => setTimeout(done, 400))`)
}
