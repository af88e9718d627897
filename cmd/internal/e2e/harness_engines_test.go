package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// homeHost stands for a computer on a home network. Browsers trust loopback as
// they trust HTTPS, but a page from this name gets no secure-context features.
const homeHost = "snake.test"

// homeNetwork returns the address of an HTTP proxy through which homeHost is the
// server. It refuses every other host, so a browser reaches nothing else.
func homeNetwork(t testing.TB, server string) string {
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: server})
	forward.Transport = &http.Transport{}
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Hostname() != homeHost:
			w.WriteHeader(http.StatusForbidden)
		case r.Method == http.MethodConnect:
			tunnel(w, server)
		default:
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	return proxy.Listener.Addr().String()
}

func tunnel(w http.ResponseWriter, server string) {
	far, err := net.Dial("tcp", server)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer far.Close()
	near, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer near.Close()
	fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(far, near) // however it ends, the tunnel does
		far.Close()
	}()
	_, _ = io.Copy(near, far)
}

// A drivenBrowser is a browser other than Chromium. Firefox and WebKit speak two
// forms of WebDriver, which differ in little that the tests need.
type drivenBrowser struct {
	t    testing.TB
	Open func(url string)
	// Eval returns the value of an expression as text, or "" if it fails.
	Eval    func(expression string) string
	perform func(actions []fields)
}

// WebDriver's codes for keys that type nothing.
const driverEnter, driverLeft, driverUp = "\uE006", "\uE012", "\uE013"

func (e drivenBrowser) Type(keys string) {
	var strokes []fields
	for _, key := range keys {
		strokes = append(strokes, fields{"type": "keyDown", "value": string(key)}, fields{"type": "keyUp", "value": string(key)})
	}
	e.perform([]fields{{"type": "key", "id": "keyboard", "actions": strokes}})
}

func (e drivenBrowser) AwaitText(texts ...string) (page string) {
	e.t.Helper()
	if !poll(func() bool {
		page = e.Eval("document.body.innerText")
		return containsAll(page, texts)
	}) {
		e.t.Fatalf("the page never showed %q, but:\n%s", texts, page)
	}
	return page
}

// browserHome is a folder that a browser's helpers may write to after it has gone, which t.TempDir would not forgive.
func browserHome(t testing.TB) (folder string, env []string) {
	folder, err := os.MkdirTemp("", "browser")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(folder) })
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"} {
		env = append(env, name+"="+folder)
	}
	return folder, scratchEnv(t, env...)
}

func startFirefox(t testing.TB, proxy string) drivenBrowser {
	t.Helper()
	program := need(t, "firefox-esr")
	profile, env := browserHome(t)
	host, port, _ := net.SplitHostPort(proxy)
	// Remote control turns off updates, telemetry and most of the rest by itself.
	var preferences bytes.Buffer
	for name, value := range map[string]string{
		"network.proxy.type": "1", "network.proxy.failover_direct": "false", "network.proxy.allow_bypass": "false",
		"network.proxy.http": `"` + host + `"`, "network.proxy.http_port": port,
		"network.proxy.ssl": `"` + host + `"`, "network.proxy.ssl_port": port,
		"network.dns.disabled": "true", "network.trr.mode": "5", "network.captive-portal-service.enabled": "false",
		"network.connectivity-service.enabled": "false", "dom.security.https_first": "false",
		"dom.ipc.processPrelaunch.enabled": "false", "fission.autostart": "false",
	} {
		fmt.Fprintf(&preferences, "user_pref(%q, %s);\n", name, value)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), preferences.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	address := freeAddress(t)
	_, control, _ := net.SplitHostPort(address)
	startProcess(t, env, program, "--headless", "--no-remote", "--profile", profile, "--window-size", "900,600",
		"--remote-debugging-port", control).AwaitOutput("WebDriver BiDi listening")
	conn, response, err := (&websocket.Dialer{HandshakeTimeout: patience}).Dial("ws://"+address+"/session", nil)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	t.Cleanup(func() { conn.Close() })

	// Nothing subscribes to events, so each message answers the last call.
	var answer struct {
		Error, Message string
		Result         struct {
			Contexts []struct{ Context string }
			Result   struct{ Value string }
		}
	}
	call := func(method string, params fields) {
		t.Helper()
		answer.Error, answer.Result.Result.Value = "", ""
		_ = conn.SetReadDeadline(time.Now().Add(patience)) // a broken connection shows below
		err := conn.WriteJSON(fields{"id": 1, "method": method, "params": params})
		if err == nil {
			err = conn.ReadJSON(&answer)
		}
		if err != nil || answer.Error != "" && method != "script.evaluate" {
			t.Fatalf("%s: %v %s", method, err, answer.Message)
		}
	}
	call("session.new", fields{"capabilities": fields{}})
	call("browsingContext.getTree", fields{})
	tab := answer.Result.Contexts[0].Context
	return drivenBrowser{
		t: t,
		Open: func(url string) {
			call("browsingContext.navigate", fields{"context": tab, "url": url, "wait": "complete"})
		},
		Eval: func(expression string) string {
			call("script.evaluate", fields{"expression": "String(" + expression + ")", "target": fields{"context": tab}, "awaitPromise": false})
			return answer.Result.Result.Value
		},
		perform: func(actions []fields) { call("input.performActions", fields{"context": tab, "actions": actions}) },
	}
}

// startWebKit runs Safari's engine, which has no headless mode, on a display of its own.
func startWebKit(t testing.TB, proxy string) drivenBrowser {
	t.Helper()
	program, xvfb := need(t, "WebKitWebDriver"), need(t, "Xvfb")
	_, env := browserHome(t)
	display := startProcess(t, env, xvfb, "-displayfd", "1", "-screen", "0", "900x700x24", "-nolisten", "tcp")
	eventually(t, "a display", func() bool { return strings.HasSuffix(display.Stdout(), "\n") })
	t.Cleanup(func() { // killed, it would leave its socket behind
		display.Signal(os.Interrupt)
		display.Wait()
	})
	address := freeAddress(t)
	host, port, _ := net.SplitHostPort(address)
	startProcess(t, append(env, "DISPLAY=:"+strings.TrimSpace(display.Stdout()), "NO_AT_BRIDGE=1", "WEBKIT_DISABLE_COMPOSITING_MODE=1"),
		program, "--host="+host, "--port="+port)
	eventually(t, "WebKit's driver", func() bool { return accepts(address) })

	session := "/session"
	call := func(method, path string, params fields) (value any) {
		t.Helper()
		body, _ := json.Marshal(params)
		got := siteAt(t, "http://"+address).Request(method, session+path, string(body))
		var answer struct{ Value any }
		if err := json.Unmarshal([]byte(got.Body), &answer); err != nil || got.Status != http.StatusOK && path != "/execute/sync" {
			t.Fatalf("%s: %s", session+path, got.Body)
		}
		return answer.Value
	}
	made, _ := call("POST", "", fields{"capabilities": fields{"alwaysMatch": fields{
		"proxy": fields{"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy},
	}}}).(fields)
	session += fmt.Sprint("/", made["sessionId"])
	t.Cleanup(func() { call("DELETE", "", nil) })
	return drivenBrowser{
		t:    t,
		Open: func(url string) { call("POST", "/url", fields{"url": url}) },
		Eval: func(expression string) string {
			text, _ := call("POST", "/execute/sync", fields{"script": "return String(" + expression + ")", "args": []any{}}).(string)
			return text
		},
		perform: func(actions []fields) { call("POST", "/actions", fields{"actions": actions}) },
	}
}
