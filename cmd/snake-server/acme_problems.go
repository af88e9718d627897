package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"
)

const maxAuthorityBytes = 1 << 20

// A problemLog logs what goes wrong with a certificate authority. The ACME
// manager drops the cause of a failed challenge, and every error of a renewal.
type problemLog struct {
	next http.RoundTripper
	log  *slog.Logger

	mu       sync.Mutex
	loggedAt map[string]time.Time
}

func (p *problemLog) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := p.next.RoundTrip(request)
	if err != nil {
		p.note("the certificate authority can't be reached", err.Error())
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAuthorityBytes))
	if err != nil {
		return nil, err
	}
	if problem := problemIn(response, body); problem != "" {
		p.note("the certificate authority reports a problem", problem)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// problemIn reads a refusal or a failed authorization, as RFC 8555 words them.
func problemIn(response *http.Response, body []byte) string {
	type problem struct{ Type, Detail string }
	var answer struct {
		problem
		Challenges []struct{ Error problem }
	}
	_ = json.Unmarshal(body, &answer) // a certificate is no JSON, and no problem
	for _, challenge := range answer.Challenges {
		if challenge.Error.Detail != "" {
			return challenge.Error.Detail
		}
	}
	// A stale nonce is routine, and is tried again at once.
	if response.StatusCode < http.StatusBadRequest || strings.HasSuffix(answer.Type, ":badNonce") {
		return ""
	}
	return cmp.Or(answer.Detail, response.Status)
}

// note logs a problem once a minute, however often it is met.
func (p *problemLog) note(what, problem string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.loggedAt, func(_ string, at time.Time) bool { return time.Since(at) > time.Minute })
	if _, logged := p.loggedAt[problem]; !logged {
		p.loggedAt[problem] = time.Now()
		p.log.Warn(what, "problem", problem)
	}
}
