package socket

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/room"
)

// pair connects a client to a Conn on loopback; wrap may put something between.
func pair(t *testing.T, wrap func(net.Conn) net.Conn) (*Conn, *websocket.Conn) {
	t.Helper()
	conns, upgrader := make(chan *Conn, 1), NewUpgrader(func(protocol.Code) {})
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, _ := upgrader.Upgrade(w, r)
		conns <- conn
	}))
	if wrap != nil {
		server.Listener = wrappingListener{server.Listener, wrap}
	}
	server.Start()
	t.Cleanup(server.Close)
	client, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http"), nil)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	conn := <-conns
	_ = client.SetReadDeadline(time.Now().Add(time.Minute))
	t.Cleanup(func() {
		client.Close()
		conn.Dismiss(nil)
	})
	return conn, client
}

type wrappingListener struct {
	net.Listener
	wrap func(net.Conn) net.Conn
}

func (l wrappingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return l.wrap(conn), nil
}

type countingConn struct {
	net.Conn
	writes *atomic.Int32
}

func (c countingConn) Write(p []byte) (int, error) {
	c.writes.Add(1)
	return c.Conn.Write(p)
}

func TestAPacketLeavesInOneWriteAndItsPingIsAnswered(t *testing.T) {
	var writes atomic.Int32
	conn, client := pair(t, func(c net.Conn) net.Conn { return countingConn{c, &writes} })
	var receipt byte
	conn.OnReceipt(func(ping byte) { receipt = ping })
	client.SetPingHandler(func(data string) error {
		_ = client.WriteMessage(websocket.PongMessage, []byte(data))
		return client.WriteMessage(websocket.TextMessage, []byte(`{"type":"ready"}`))
	})
	before := writes.Load()
	conn.Send(room.Packet{Timing: []byte("timing"), Step: []byte("step"), Ping: 7})
	for _, want := range []string{"timing", "step"} {
		if _, got, err := client.ReadMessage(); string(got) != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
	go func() { _, _, _ = client.ReadMessage() }()
	if _, err := conn.Read(); err != nil || receipt != 7 || writes.Load()-before != 1 {
		t.Fatalf("receipt %d after %d writes: %v", receipt, writes.Load()-before, err)
	}
}

func TestSendingNeverWaitsForAReaderAndKeepsTheOrder(t *testing.T) {
	conn, client := pair(t, nil)
	_ = conn.wire.Conn.(*net.TCPConn).SetWriteBuffer(64 << 10)
	const messages, size = 200, 16 << 10
	for i := range messages {
		conn.Send(room.Packet{Step: bytes.Repeat([]byte{byte(i)}, size)})
	}
	for i := range messages {
		if _, got, err := client.ReadMessage(); !bytes.Equal(got, bytes.Repeat([]byte{byte(i)}, size)) {
			t.Fatalf("message %d has %d bytes: %v", i, len(got), err)
		}
	}
}

func TestStepsAroundTheShortFramesSizeArriveWhole(t *testing.T) {
	conn, client := pair(t, nil)
	for _, size := range []int{1, maxShortFrameBytes, maxShortFrameBytes + 1, maxShortFrameBytes + 2, 2} {
		step := bytes.Repeat([]byte{byte(size)}, size)
		conn.Send(room.Packet{Step: step})
		if kind, got, err := client.ReadMessage(); kind != websocket.BinaryMessage || !bytes.Equal(got, step) {
			t.Fatalf("a step of %d bytes came as %d of kind %d: %v", size, len(got), kind, err)
		}
	}
	short := room.Packet{Step: []byte("step")}
	if allocations := testing.AllocsPerRun(100, func() { conn.Send(short) }); allocations > 0 && runtime.GOOS == "linux" {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func TestNoStepFollowsTheAnswerToAClose(t *testing.T) {
	conn, client := pair(t, nil)
	_ = client.WriteMessage(websocket.CloseMessage, nil)
	if _, _, err := conn.next(); err == nil {
		t.Fatal("the close was not read")
	}
	conn.Send(room.Packet{Step: []byte("step")})
	_, _ = conn.Read() // releases the socket
	if got, err := io.ReadAll(client.NetConn()); !bytes.Equal(got, []byte{finalFrame | websocket.CloseMessage, 0}) {
		t.Errorf("the server sent %q: %v", got, err)
	}
}

func TestABacklogHasALimit(t *testing.T) {
	conn, _ := pair(t, nil)
	for range 64 {
		conn.Send(room.Packet{Step: make([]byte, 1<<20)})
	}
	if message, err := conn.Read(); err == nil {
		t.Fatalf("still open: %v", message)
	}
}

func TestUnreadableMessagesAreRefusedAndTheSocketStaysOpen(t *testing.T) {
	conn, client := pair(t, nil)
	for _, test := range []struct {
		kind int
		data string
		want protocol.Code
	}{
		{websocket.BinaryMessage, `{"type":"ready"}`, protocol.CodeBadMessage},
		{websocket.TextMessage, `up`, protocol.CodeBadMessage},
		{websocket.TextMessage, ``, protocol.CodeBadMessage},
		{websocket.TextMessage, `{"type":"dance"}`, protocol.CodeUnknownType},
		{websocket.TextMessage, `{"type":"error","code":"kicked"}`, protocol.CodeBadMessage},
		{websocket.TextMessage, strings.Repeat(" ", protocol.MaxMessageBytes), protocol.CodeBadMessage},
	} {
		_ = client.WriteMessage(test.kind, []byte(test.data))
		message, err := conn.Read()
		if refusal, _ := message.(*protocol.Error); refusal == nil || refusal.Code != test.want {
			t.Errorf("%.40q: got %v, %v", test.data, message, err)
		}
	}
}

func TestWhatClosesASocketIsNamed(t *testing.T) {
	for code, test := range map[protocol.Code]struct {
		provoke   func(*Conn, *websocket.Conn)
		closeCode int
	}{
		protocol.CodeTooBig: {func(_ *Conn, client *websocket.Conn) {
			_ = client.WriteMessage(websocket.TextMessage, make([]byte, protocol.MaxMessageBytes+1))
		}, protocol.CloseFinal},
		protocol.CodeTooFast: {func(_ *Conn, client *websocket.Conn) {
			for range 10 * controlBurst {
				_ = client.WriteMessage(websocket.PingMessage, nil)
			}
		}, protocol.CloseFinal},
		protocol.CodeShuttingDown: {func(conn *Conn, _ *websocket.Conn) {
			conn.Close(protocol.Errorf(protocol.CodeShuttingDown, "Goodbye."))
		}, protocol.CloseRetry},
	} {
		conn, client := pair(t, nil)
		test.provoke(conn, client)
		if message, err := conn.Read(); err == nil {
			t.Fatalf("%s: still open: %v", code, message)
		}
		_, text, _ := client.ReadMessage()
		_, _, err := client.ReadMessage()
		if !strings.Contains(string(text), string(code)) || !websocket.IsCloseError(err, test.closeCode) {
			t.Errorf("%s: got %s, then %v", code, text, err)
		}
	}
}

func TestMessagesAroundTheShortBuffersSizeArriveWhole(t *testing.T) {
	conn, client := pair(t, nil)
	for length := range 2 * len(conn.short) {
		sent := &protocol.Chat{Text: strings.Repeat("x", length)}
		if err := client.WriteMessage(websocket.TextMessage, protocol.Encode(sent)); err != nil {
			t.Fatal(err)
		}
		got, err := conn.Read()
		if chat, ok := got.(*protocol.Chat); !ok || *chat != *sent {
			t.Fatalf("%d letters came as %+v, %v", length, got, err)
		}
		conn.Send(room.Packet{Text: protocol.Encode(sent)})
		if _, back, err := client.ReadMessage(); string(back) != string(protocol.Encode(sent)) {
			t.Fatalf("%d letters went as %s, %v", length, back, err)
		}
	}
}
