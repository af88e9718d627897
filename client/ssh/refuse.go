package ssh

import (
	"encoding/binary"
	"io"
	"net"
	"time"

	"golang.org/x/crypto/ssh"
)

// linger is how long a connection is read on after our last word, because
// closing with unread input resets it and can lose that word.
const linger = time.Second

// A disconnect is SSH_MSG_DISCONNECT of RFC 4253, section 11.1.
type disconnect struct {
	Reason   uint32 `sshtype:"1"`
	Message  string
	Language string
}

const reasonTooManyConnections = 12

// refuse tells a visitor why not. It does so before any key exchange, so that
// a flood of visitors costs no cryptography.
func refuse(conn net.Conn, why string) {
	const block, header, leastPadding = 8, 5, 4
	payload := ssh.Marshal(disconnect{Reason: reasonTooManyConnections, Message: why})
	padding := leastPadding + block - (header+len(payload)+leastPadding)%block
	packet := binary.BigEndian.AppendUint32([]byte(greeting+"\r\n"), uint32(1+len(payload)+padding))
	packet = append(append(append(packet, byte(padding)), payload...), make([]byte, padding)...)

	// Whoever doesn't listen is hung up on all the same.
	_ = conn.SetDeadline(time.Now().Add(linger))
	_, _ = conn.Write(packet)
	_, _ = io.Copy(io.Discard, conn)
}
