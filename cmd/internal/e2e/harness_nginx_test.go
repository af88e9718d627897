package e2e

import (
	"path/filepath"
	"testing"
)

// startNginx runs nginx with directives in its http block, and waits until it
// accepts connections at address, which they must listen on.
func startNginx(t testing.TB, address, directives string) *process {
	t.Helper()
	nginx := need(t, "nginx")
	// One process, with every path inside its folder, works for any user.
	config := scratchFile(t, "nginx.conf", `
daemon off;
master_process off;
pid nginx.pid;
error_log stderr warn;
events { worker_connections 4096; }
http {
	access_log off;
	client_body_temp_path body;
	proxy_temp_path proxy;
	fastcgi_temp_path fastcgi;
	uwsgi_temp_path uwsgi;
	scgi_temp_path scgi;
`+directives+"\n}\n")
	p := startProcess(t, scratchEnv(t), nginx, "-e", "stderr", "-p", filepath.Dir(config), "-c", config)
	eventually(t, "nginx to listen", func() bool { return !p.Running() || accepts(address) })
	if !p.Running() {
		t.Fatal("nginx did not start")
	}
	return p
}
