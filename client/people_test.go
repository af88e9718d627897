package client_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"snake.example/snake/client"
)

func TestAServerWithoutLinksIsSaidToBeTooOld(t *testing.T) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /api/", http.NotFound)
	old := httptest.NewServer(routes)
	defer old.Close()
	server := client.Server{Address: client.Address{Host: old.Listener.Addr().String()}}
	if _, err := server.LinkCode(t.Context(), "ada"); err == nil || !strings.Contains(err.Error(), "too old") {
		t.Errorf("got %v", err)
	}
}
