package e2e

import (
	"bufio"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"
)

// A tap stands in front of a server and changes nothing. It counts the
// websockets that were opened, and the binary steps that the server sent.
type tap struct {
	Address        string
	Sockets, Steps atomic.Int32
}

func startTap(t testing.TB, target string) *tap {
	tap := new(tap)
	relay := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: target})
	relay.ErrorLog = log.New(io.Discard, "", 0)
	relay.ModifyResponse = func(response *http.Response) error {
		if response.StatusCode == http.StatusSwitchingProtocols {
			tap.Sockets.Add(1)
			response.Body = tap.listenTo(response.Body.(io.ReadWriteCloser))
		}
		return nil
	}
	front := httptest.NewServer(relay)
	t.Cleanup(front.Close)
	tap.Address = front.Listener.Addr().String()
	return tap
}

func (tap *tap) listenTo(socket io.ReadWriteCloser) io.ReadWriteCloser {
	heard, passed := io.Pipe()
	go func() { passed.CloseWithError(tap.countSteps(bufio.NewReader(io.TeeReader(socket, passed)))) }()
	return struct {
		io.Reader
		io.WriteCloser
	}{heard, socket}
}

// countSteps reads a server's websocket frames, which are never masked, to their end.
func (tap *tap) countSteps(frames *bufio.Reader) error {
	for {
		var header [2]byte
		if _, err := io.ReadFull(frames, header[:]); err != nil {
			return err
		}
		if header[0]&0x0f == websocket.BinaryMessage {
			tap.Steps.Add(1)
		}
		length := int(header[1])
		if lengthBytes, extended := map[int]int{126: 2, 127: 8}[length]; extended {
			length = 0
			for range lengthBytes {
				next, _ := frames.ReadByte() // the next read meets the error again
				length = length<<8 | int(next)
			}
		}
		if _, err := frames.Discard(length); err != nil {
			return err
		}
	}
}
