package client

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/proxy"
)

const maxProxyAnswerBytes = 64 << 10

// A proxyError is a failure of the proxy on the way, for which the server is not to blame.
type proxyError struct {
	proxy *url.URL
	cause string
}

// Error leaves out the proxy's password.
func (e *proxyError) Error() string { return e.proxy.Scheme + "://" + e.proxy.Host + ": " + e.cause }

func proxyFailed(via *url.URL, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return &proxyError{via, err.Error()}
}

func proxyRefused(via *url.URL, status int) error {
	cause := strings.TrimSpace(fmt.Sprint("it answers ", status, " ", http.StatusText(status)))
	if status == http.StatusProxyAuthRequired {
		cause += "; put USER:PASSWORD@ before its host"
	}
	return &proxyError{via, cause}
}

// proxy returns the one that the environment names for this server, or nil.
func (s Server) proxy() *url.URL {
	target, err := url.Parse(s.Address.URL())
	if s.Dial != nil || err != nil {
		return nil
	}
	via, _ := httpproxy.FromEnvironment().ProxyFunc()(target) // its one error is for CGI scripts
	return via
}

// dial connects to the server at address. The websocket library's own way through
// proxies knows fewer kinds, and panics at some answers.
func (s Server) dial(ctx context.Context, _, address string) (net.Conn, error) {
	via := s.proxy()
	switch {
	case s.Dial != nil:
		return s.Dial(ctx)
	case via == nil:
		return dialTCP(ctx, address)
	case via.Scheme == "socks5" || via.Scheme == "socks5h":
		return dialSOCKS(ctx, via, address)
	case via.Scheme == "http" || via.Scheme == "https":
		return dialTunnel(ctx, via, address)
	}
	return nil, &proxyError{via, "only http, https, socks5 and socks5h proxies can be used"}
}

// transport makes one request. It returns the proxy too if that gets to read the
// request, and so may answer in the server's place: many allow tunnels only to port 443.
func (s Server) transport() (_ *http.Transport, reader *url.URL) {
	via := s.proxy()
	if via == nil || s.Address.Secure || via.Scheme != "http" && via.Scheme != "https" {
		return &http.Transport{DialContext: s.dial, DisableKeepAlives: true}, nil
	}
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) { return dialProxy(ctx, via) }
	return &http.Transport{Proxy: http.ProxyURL(via), DialContext: dial, DialTLSContext: dial, DisableKeepAlives: true}, via
}

func dialTCP(ctx context.Context, address string) (net.Conn, error) {
	return (&net.Dialer{Timeout: joinTimeout}).DialContext(ctx, "tcp", address)
}

func dialSOCKS(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	socks, err := proxy.FromURL(via, &net.Dialer{Timeout: joinTimeout})
	if err != nil {
		return nil, proxyFailed(via, err)
	}
	conn, err := socks.(proxy.ContextDialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, proxyFailed(via, err)
	}
	return conn, nil
}

func dialProxy(ctx context.Context, via *url.URL) (conn net.Conn, err error) {
	if via.Scheme == "https" {
		dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: joinTimeout}}
		conn, err = dialer.DialContext(ctx, "tcp", net.JoinHostPort(via.Hostname(), cmp.Or(via.Port(), "443")))
	} else {
		conn, err = dialTCP(ctx, net.JoinHostPort(via.Hostname(), cmp.Or(via.Port(), "80")))
	}
	if err != nil {
		return nil, proxyFailed(via, err)
	}
	return conn, nil
}

func dialTunnel(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	conn, err := dialProxy(ctx, via)
	if err != nil {
		return nil, err
	}
	// A transport's dial outlives its request, so this has a deadline of its own.
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	keepOpen := context.AfterFunc(ctx, func() { _ = conn.Close() })
	if err = askForTunnel(conn, via, address); !keepOpen() {
		err = &proxyError{via, "timed out"}
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func askForTunnel(conn net.Conn, via *url.URL, address string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if via.User != nil {
		password, _ := via.User.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(via.User.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return proxyFailed(via, err)
	}
	// The server says nothing until it is asked, so the buffer takes none of its words.
	response, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxProxyAnswerBytes)), request) //nolint:bodyclose // the body is the tunnel
	if err != nil {
		return proxyFailed(via, err)
	}
	if response.StatusCode/100 != 2 {
		return proxyRefused(via, response.StatusCode)
	}
	return nil
}
