package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// A checklist holds each kind of control that a tour has seen, and whether it has used one.
type checklist struct {
	mu   sync.Mutex
	used map[string]bool
}

func (c *checklist) note(used bool, kinds ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, kind := range kinds {
		c.used[kind] = c.used[kind] || used
	}
}

func (c *checklist) unused() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.used)), func(kind string) bool { return c.used[kind] })
}

// A tourist works a page with one hand only, and notes every control on the way.
type tourist struct {
	*browser
	keyboard bool
	seen     *checklist
}

func (p tourist) survey() {
	p.t.Helper()
	// A button that has just copied something says so for a moment.
	kinds := p.Eval(`controls.all().filter(e => e.innerText !== "Copied").map(e => controls.kind(e)).join("\n")`)
	p.seen.note(false, strings.FieldsFunc(kinds, func(r rune) bool { return r == '\n' })...)
}

// reach clicks the control with this label, or tabs to it, and returns its type.
func (p tourist) reach(label string) string {
	p.t.Helper()
	var found string
	if !poll(func() bool {
		var err error
		found, err = p.tryEval(fmt.Sprintf(`(e => (e.type || e.localName) + " " + controls.kind(e))(controls.named(%q))`, label))
		return err == nil
	}) {
		p.t.Fatalf("there is no control called %s in:\n%s\n%v", label, p.AwaitText(), p.complaints)
	}
	inputType, kind, _ := strings.Cut(found, " ")
	p.seen.note(true, kind)
	if p.survey(); p.keyboard {
		p.TabTo(label)
	} else {
		p.Act(label)
	}
	return inputType
}

// Use presses a control, and waits until the page shows all of texts.
func (p tourist) Use(label string, texts ...string) {
	p.t.Helper()
	if inputType := p.reach(label); p.keyboard && (inputType == "checkbox" || inputType == "radio") {
		p.Keys("Space")
	} else if p.keyboard && inputType == "range" {
		p.Keys("End")
	} else if p.keyboard {
		p.Keys("Enter")
	}
	p.AwaitText(texts...)
}

// Pick chooses a value in a list. No pointer event reaches the popup that a click opens, so keys choose in that too.
func (p tourist) Pick(label, value string, texts ...string) {
	p.t.Helper()
	p.Await(`controls.named(%q).querySelector("[value='%s']")`, label, value)
	steps, _ := strconv.Atoi(p.Eval(fmt.Sprintf(`(e => e.querySelector("[value='%s']").index - e.selectedIndex)(controls.named(%q))`, value, label)))
	if p.reach(label); !p.keyboard {
		p.Await(`document.querySelector("select:open")`)
	}
	p.Keys(slices.Repeat([]string{"ArrowDown"}, max(steps, 0))...)
	p.Keys(slices.Repeat([]string{"ArrowUp"}, max(-steps, 0))...)
	if !p.keyboard {
		p.Keys("Enter")
	}
	p.AwaitText(texts...)
}

// Fill replaces the text of a field.
func (p tourist) Fill(label, text string) {
	p.t.Helper()
	p.reach(label)
	p.Eval(`document.activeElement.select()`)
	p.Call("Input.insertText", fields{"text": text}, nil)
}

// Inspect fails if the screen is wider than the window, or axe-core finds anything serious on it.
func (p tourist) Inspect(screen string) {
	p.t.Helper()
	p.survey()
	if p.Eval(`"axe" in window`) != "true" {
		p.Eval(axeSource(p.t) + ";0")
	}
	// Text that is fading in has less contrast than it will have.
	p.Eval(`document.getAnimations().forEach(a => a.effect.getComputedTiming().endTime < Infinity && a.finish())`)
	if found := p.Eval(`axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
		.filter(v => v.impact === "serious" || v.impact === "critical")
		.flatMap(v => v.nodes.map(node => v.id + ": " + node.html.slice(0, 120) + " " + node.failureSummary)).join("\n"))`); found != "" {
		p.t.Errorf("on %s, axe-core finds:\n%s", screen, found)
	}
	if wide := p.Eval(`[...document.querySelectorAll("html, .table, .lobby, dialog")].find(e => e.scrollWidth > e.clientWidth + 1)?.cloneNode().outerHTML ?? ""`); wide != "" {
		p.t.Errorf("on %s, %s scrolls sideways", screen, wide)
	}
	if folder := os.Getenv("SNAKE_PICTURES"); folder != "" && p.keyboard {
		p.takePictures(filepath.Join(folder, screen))
	}
}

func axeSource(t testing.TB) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(projectRoot, "client/web/node_modules/axe-core/axe.min.js"))
	if err != nil {
		unavailable(t, "axe-core is not installed; run npm ci in client/web")
	}
	return string(source)
}

// takePictures writes the screen as a phone shows it both ways up, and as a laptop does, light and dark.
func (b *browser) takePictures(prefix string) {
	b.t.Helper()
	for _, size := range [][2]int{{390, 664}, {844, 390}, {1366, 768}} {
		b.Call("Emulation.setTouchEmulationEnabled", fields{"enabled": size[0] < 1000}, nil)
		b.Resize(size[0], size[1])
		for _, scheme := range []string{"light", "dark"} {
			b.PreferScheme(scheme)
			b.Eval(`scrollTo(0, 0), new Promise(done => requestAnimationFrame(() => setTimeout(done, 150)))`)
			var picture struct{ Data []byte }
			b.Call("Page.captureScreenshot", fields{"optimizeForSpeed": true}, &picture)
			if err := os.WriteFile(fmt.Sprintf("%s-%d-%s.png", prefix, size[0], scheme), picture.Data, 0o600); err != nil {
				b.t.Fatal(err)
			}
		}
	}
}

// AwaitTab waits until the page has opened an address in another tab, and closes that.
func (b *browser) AwaitTab(ending string) {
	b.t.Helper()
	eventually(b.t, "a tab at "+ending, func() bool {
		var tabs struct {
			TargetInfos []struct {
				TargetID, BrowserContextID, URL string
				Attached                        bool
			}
		}
		b.Call("Target.getTargets", nil, &tabs)
		for _, tab := range tabs.TargetInfos {
			if tab.BrowserContextID == b.context && !tab.Attached && strings.HasSuffix(tab.URL, ending) {
				b.Call("Target.closeTarget", fields{"targetId": tab.TargetID}, nil)
				return true
			}
		}
		return false
	})
}
