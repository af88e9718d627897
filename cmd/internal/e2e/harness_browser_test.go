package e2e

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// A browser is one tab of a headless Chromium, driven by its DevTools protocol.
// It has a context of its own, so it shares no storage or cache with another.
// The few calls needed don't justify compiling a library of all the others.
type browser struct {
	t       testing.TB
	conn    *websocket.Conn
	context string
	session string
	calls   int
	// complaints are the page's exceptions, failed loads and policy violations.
	complaints []string
}

func startBrowser(t testing.TB) *browser {
	t.Helper()
	b := startSmoothBrowser(t)
	b.Call("Page.addScriptToEvaluateOnNewDocument", fields{"source": fewFramesScript}, nil)
	return b
}

//go:embed testdata/few-frames.js
var fewFramesScript string

// startSmoothBrowser is startBrowser for a test that needs every picture painted.
func startSmoothBrowser(t testing.TB) *browser {
	t.Helper()
	conn, response, err := (&websocket.Dialer{HandshakeTimeout: patience}).Dial(suite.chromium.Address(t), nil)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	t.Cleanup(func() { conn.Close() })
	b := &browser{t: t, conn: conn}
	var tab struct{ BrowserContextID, TargetID, SessionID string }
	b.Call("Target.createBrowserContext", fields{"disposeOnDetach": true}, &tab)
	b.context = tab.BrowserContextID
	b.Call("Target.createTarget", fields{"url": "about:blank", "browserContextId": b.context}, &tab)
	b.Call("Target.attachToTarget", fields{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	b.Call("Runtime.enable", nil, nil)
	b.Call("Log.enable", nil, nil)
	b.Call("Page.enable", nil, nil)
	b.Call("Page.addScriptToEvaluateOnNewDocument", fields{"source": controlsScript}, nil)
	b.Resize(1280, 800)
	// Only one window can really have the focus, and tests run side by side.
	b.Call("Emulation.setFocusEmulationEnabled", fields{"enabled": true}, nil)
	return b
}

type fields = map[string]any

// Call runs a DevTools method, and decodes its result into result, if given.
func (b *browser) Call(method string, params fields, result any) {
	b.t.Helper()
	if err := b.try(method, params, result); err != nil {
		b.t.Fatalf("%s: %v", method, err)
	}
}

func (b *browser) try(method string, params fields, result any) error {
	b.calls++
	request := fields{"id": b.calls, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	_ = b.conn.SetReadDeadline(time.Now().Add(patience)) // a broken connection shows below
	for err := b.conn.WriteJSON(request); ; {
		var answer struct {
			ID                    int
			Method                string
			Params, Result, Error json.RawMessage
		}
		if err == nil {
			err = b.conn.ReadJSON(&answer)
		}
		switch {
		case err != nil:
			b.t.Fatalf("%s: %v", method, err)
		case answer.Method == "Runtime.exceptionThrown", answer.Method == "Log.entryAdded" && strings.Contains(string(answer.Params), `"level":"error"`):
			b.complaints = append(b.complaints, string(answer.Params))
		case answer.ID != b.calls:
		case answer.Error != nil:
			return fmt.Errorf("%s", answer.Error)
		case result != nil:
			return json.Unmarshal(answer.Result, result)
		default:
			return nil
		}
	}
}

// Open loads a page and waits until it shows all of texts.
func (b *browser) Open(url string, texts ...string) {
	b.t.Helper()
	b.Call("Page.navigate", fields{"url": url}, nil)
	// On a starved machine Chromium can leave a new connection unused until the server hangs up, and then fails a load on it.
	dropped := func(complaint string) bool { return strings.Contains(complaint, "ERR_SOCKET_NOT_CONNECTED") }
	earlier := len(b.complaints)
	poll(func() bool {
		state, _ := b.tryEval("document.readyState") // it fails while a page is loading
		return state == "complete"
	})
	if slices.ContainsFunc(b.complaints[earlier:], dropped) {
		b.t.Logf("loading again after %v", b.complaints[earlier:])
		b.Reload(texts...)
		b.complaints = b.complaints[:earlier]
	}
	b.AwaitText(texts...)
}

// Eval returns the value of a JavaScript expression as text, once it has settled.
func (b *browser) Eval(expression string) string {
	b.t.Helper()
	value, err := b.tryEval(expression)
	if err != nil {
		b.t.Fatalf("%.200s: %v", expression, err)
	}
	return value
}

func (b *browser) tryEval(expression string) (string, error) {
	var answer struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}
	err := b.try("Runtime.evaluate", fields{"expression": expression, "awaitPromise": true, "returnByValue": true}, &answer)
	if err == nil && answer.ExceptionDetails != nil {
		err = fmt.Errorf("%s", answer.ExceptionDetails)
	}
	return fmt.Sprint(answer.Result.Value), err
}

// AwaitText returns the page's text once it has all of texts.
func (b *browser) AwaitText(texts ...string) (page string) {
	b.t.Helper()
	if !poll(func() bool {
		page, _ = b.tryEval("document.body.innerText") // it fails while a page is loading
		return containsAll(page, texts)
	}) {
		b.t.Fatalf("the page never showed %q, but:\n%s\n%v", texts, page, b.complaints)
	}
	return page
}

// Enter opens a room's link as a first-time guest, and gives a name.
func (b *browser) Enter(link, name string) {
	b.t.Helper()
	b.Open(link, "Join")
	b.Eval(`document.querySelector("input").select()`)
	b.Call("Input.insertText", fields{"text": name}, nil)
	b.Press("Enter", "Enter")
}

// ExpectNoComplaints fails the test if anything went wrong in the page.
func (b *browser) ExpectNoComplaints() {
	b.t.Helper()
	if b.Eval("0"); len(b.complaints) > 0 {
		b.t.Errorf("the browser complained: %v", b.complaints)
	}
}
