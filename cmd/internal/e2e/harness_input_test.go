package e2e

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

// The browser's input is real: events that Chromium takes for a mouse's and a
// keyboard's, which miss whatever is covered, disabled or out of reach.

//go:embed testdata/controls.js
var controlsScript string

// Click presses the first control whose text includes this.
func (b *browser) Click(text string) {
	b.t.Helper()
	b.clickOn(fmt.Sprintf(`controls.all().find(e => (e.labels?.[0] ?? e).innerText.includes(%q))`, text))
}

// Act presses the control with this exact label, in the topmost dialog if one is open.
func (b *browser) Act(label string) {
	b.t.Helper()
	b.clickOn(fmt.Sprintf(`controls.named(%q)`, label))
}

// LetResultSettle waits out the moment in which a result takes a key or a tap to be meant for the round.
func (b *browser) LetResultSettle() {
	b.t.Helper()
	b.Eval(`new Promise(done => setTimeout(done, 700))`)
}

// clickOn clicks the element that an expression finds, once nothing covers it, and returns where.
func (b *browser) clickOn(element string) (x, y float64) {
	b.t.Helper()
	var point *struct{ X, Y float64 }
	if !poll(func() bool {
		aim, _ := b.tryEval(`controls.aim(` + element + `)`) // it fails while a page is loading
		if json.Unmarshal([]byte(aim), &point) != nil || point == nil {
			return false
		}
		b.clickAt(point.X, point.Y, 1)
		missed, _ := b.tryEval(`controls.aimed = undefined, controls.missed`)
		return missed != "true"
	}) {
		b.t.Fatalf("the pointer can't reach %s in:\n%s\n%v", element, b.AwaitText(), b.complaints)
	}
	return point.X, point.Y
}

// clickAt clicks for the count-th time in a row.
func (b *browser) clickAt(x, y float64, count int) {
	b.t.Helper()
	for _, half := range []string{"mousePressed", "mouseReleased"} {
		b.Call("Input.dispatchMouseEvent", fields{"type": half, "x": x, "y": y, "button": "left", "clickCount": count}, nil)
	}
}

// Press types a key, given as its position and the name that the layout gives it.
func (b *browser) Press(code, key string) {
	b.t.Helper()
	b.pressWith(0, code, key)
}

func (b *browser) pressWith(modifiers int, code, key string) {
	b.t.Helper()
	// Chromium's own controls go by these numbers.
	number := map[string]int{
		"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
	}[key]
	event := fields{"type": "keyDown", "code": code, "key": key, "modifiers": modifiers, "windowsVirtualKeyCode": number}
	if key == "Enter" {
		event["text"] = "\r"
	} else if len([]rune(key)) == 1 {
		event["text"] = key
	}
	b.Call("Input.dispatchKeyEvent", event, nil)
	event["type"] = "keyUp"
	delete(event, "text")
	b.Call("Input.dispatchKeyEvent", event, nil)
}

// Keys presses keys that are named as their places are, such as Enter or Shift+Tab.
func (b *browser) Keys(names ...string) {
	b.t.Helper()
	const shift = 8
	for _, name := range names {
		if key, shifted := strings.CutPrefix(name, "Shift+"); shifted {
			b.pressWith(shift, key, key)
		} else {
			b.Press(name, strings.Replace(name, "Space", " ", 1))
		}
	}
}

// Type presses a key for each letter and space of text.
func (b *browser) Type(text string) {
	b.t.Helper()
	for _, letter := range strings.Split(text, "") {
		b.Press(strings.Replace("Key"+strings.ToUpper(letter), "Key ", "Space", 1), letter)
	}
}

// TabTo brings the focus to the control with this label, and fails unless it can then be seen.
func (b *browser) TabTo(label string) {
	b.t.Helper()
	control := fmt.Sprintf(`controls.named(%q)`, label)
	if !poll(func() bool {
		for range 40 {
			key, err := b.tryEval(`controls.keyTowards(` + control + `)`)
			if err != nil || key == "" {
				return err == nil && b.Eval(`!!controls.middle(document.activeElement)`) == "true"
			}
			b.Keys(key)
		}
		return false
	}) {
		b.t.Fatalf("the keyboard can't reach %s, or it is covered. The focus is on %.200s in:\n%s", label, b.Eval("document.activeElement.outerHTML"), b.AwaitText())
	}
}

// Await waits until a JavaScript expression is true.
func (b *browser) Await(condition string, args ...any) {
	b.t.Helper()
	condition = fmt.Sprintf(condition, args...)
	if !poll(func() bool { met, _ := b.tryEval("!!(" + condition + ")"); return met == "true" }) {
		b.t.Fatalf("never true: %s\n%s\n%v", condition, b.AwaitText(), b.complaints)
	}
}

// Resize gives the page a screen of that size.
func (b *browser) Resize(width, height int) {
	b.t.Helper()
	b.emulateScreen(width, height, false)
}

// emulateScreen leaves the window itself tiny, unless pictures are wanted. The page is
// laid out, painted and clicked at its full size, but Chromium composes only a corner.
func (b *browser) emulateScreen(width, height int, mobile bool) {
	b.t.Helper()
	b.Call("Emulation.setDeviceMetricsOverride", fields{
		"width": width, "height": height, "deviceScaleFactor": 1, "mobile": mobile, "dontSetVisibleSize": os.Getenv("SNAKE_PICTURES") == "",
	}, nil)
}

// PreferScheme sets the system's theme to dark or light.
func (b *browser) PreferScheme(scheme string) {
	b.t.Helper()
	b.Call("Emulation.setEmulatedMedia", fields{"features": []fields{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
}
