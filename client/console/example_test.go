package console_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"

	"snake.example/snake/client"
	"snake.example/snake/client/console"
)

// This lists the best scores of a server, here a stand-in that has just one.
func ExampleConsole_Scores() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/v1/info" {
			fmt.Fprint(w, `{"protocol":"snake.v1","modes":[{"name":"tron"}]}`)
		} else {
			fmt.Fprint(w, `{"scores":[{"name":"ada","score":43,"unit":"seconds","mode":"tron","speed":"hard","at":"2026-03-01T12:00:00Z"}]}`)
		}
	}))
	defer site.Close()
	address, _ := client.ParseAddress(site.URL)

	out := console.Console{Language: "en", Out: os.Stdout}
	query := console.ScoreQuery{Best: true, Format: console.CSV}
	if err := out.Scores(context.Background(), client.Server{Address: address}, query); err != nil {
		fmt.Println(out.Language.Explain(err))
	}
	// Output:
	// rank,name,score,mode,speed,at,unit,millis
	// 1,ada,43,tron,hard,2026-03-01T12:00:00Z,seconds,
}
