package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"snake.example/snake/client/web"
)

// A server takes the handler as its Config.Page.
func ExampleHandler() {
	page := httptest.NewRecorder()
	web.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/r/otter", nil))
	fmt.Println(page.Code, page.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
}
