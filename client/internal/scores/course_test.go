package scores

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/client"
)

func TestEqualTimesShareAPlaceOnlyOnTheCourseAndAcrossPages(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.URL.Path, "info"):
			fmt.Fprint(w, `{"protocol":"snake.v1","modes":[{"name":"race"}],"unlisted":[{"name":"daily","daily":true}]}`)
		case r.FormValue("after") == "":
			fmt.Fprint(w, `{"scores":[{"millis":100},{"millis":100}],"next":"2"}`)
		default:
			fmt.Fprint(w, `{"scores":[{"millis":100},{"millis":200}]}`)
		}
	}))
	defer site.Close()
	server := client.Server{Dial: func(context.Context) (net.Conn, error) { return net.Dial("tcp", site.Listener.Addr().String()) }}
	list, err := Fetch(t.Context(), server, Query{Best: true})
	var places []int
	for _, row := range list.rows {
		places = append(places, row.Number)
	}
	if want := []int{1, 2, 3, 4, 1, 1, 1, 4}; err != nil || !slices.Equal(places, want) {
		t.Errorf("got %v and %v, want %v", places, err, want)
	}
}
