package baseline

import (
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Serve runs Floor or Hub on loopback, with the metrics and the greeting by
// which snake-server is measured and found. It returns only if it fails.
func Serve(scheme string, server func(net.Listener, time.Duration) error, tick time.Duration) error {
	game, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer game.Close()
	metrics, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer metrics.Close()
	routes := http.NewServeMux()
	routes.Handle("/metrics", promhttp.Handler())
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)

	failed := make(chan error, 2)
	go func() { failed <- server(game, tick) }()
	go func() { failed <- http.Serve(metrics, routes) }()
	fmt.Printf("Serving at %s://%s\nMetrics are at http://%s/metrics\n", scheme, game.Addr(), metrics.Addr())
	return <-failed
}
