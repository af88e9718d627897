package ssh

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"slices"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	// A few clients wait for the server's offer before they make theirs.
	offerTimeout  = 3 * time.Second
	maxOfferBytes = 35_000 // RFC 4253, section 6.1
)

// A keyOffer is the start of SSH_MSG_KEXINIT of RFC 4253, section 7.1.
type keyOffer struct {
	Cookie                  [16]byte `sshtype:"20"`
	Exchanges, HostKeyKinds []string
	Rest                    []byte `ssh:"rest"`
}

// previewOffer greets a client and returns the kinds of host key that it knows, or
// none if it doesn't say. The connection that it returns starts from the beginning.
func previewOffer(conn net.Conn) (rewound net.Conn, kinds []string) {
	const hello = greeting + "\r\n"
	_, _ = io.WriteString(conn, hello) // the handshake will meet any failure again
	_ = conn.SetReadDeadline(time.Now().Add(offerTimeout))
	var read bytes.Buffer
	kinds = readOffer(bufio.NewReader(io.TeeReader(io.LimitReader(conn, maxOfferBytes), &read)))
	_ = conn.SetReadDeadline(time.Time{})
	return &rewoundConn{Conn: conn, reader: io.MultiReader(&read, conn), written: len(hello)}, kinds
}

func readOffer(from *bufio.Reader) (kinds []string) {
	var header struct {
		Length  uint32
		Padding uint8
	}
	if _, err := from.ReadSlice('\n'); err != nil || binary.Read(from, binary.BigEndian, &header) != nil || header.Length == 0 {
		return nil
	}
	var offered keyOffer
	if packet, err := io.ReadAll(io.LimitReader(from, int64(header.Length-1))); err != nil || ssh.Unmarshal(packet, &offered) != nil {
		return nil
	}
	return offered.HostKeyKinds
}

// A rewoundConn reads again what was previewed, and skips what was written ahead.
type rewoundConn struct {
	net.Conn
	reader  io.Reader
	written int
}

func (c *rewoundConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

func (c *rewoundConn) Write(p []byte) (int, error) {
	skipped := min(c.written, len(p))
	if c.written -= skipped; skipped == len(p) {
		return skipped, nil
	}
	n, err := c.Conn.Write(p[skipped:])
	return skipped + n, err
}

// hostKeysFor shows a client only the first key that it knows. Shown all, some
// would prefer another to the one that they have on record, and raise an alarm.
func (s *Server) hostKeysFor(kinds []string) []ssh.Signer {
	knows := func(keyType string) bool {
		return slices.Contains(kinds, keyType) ||
			keyType == ssh.KeyAlgoRSA && (slices.Contains(kinds, ssh.KeyAlgoRSASHA256) || slices.Contains(kinds, ssh.KeyAlgoRSASHA512))
	}
	signers := []ssh.Signer{s.key.signer}
	if knows(s.key.signer.PublicKey().Type()) {
		return signers
	}
	for _, spare := range s.spareKeys {
		if spare.keyType == s.key.signer.PublicKey().Type() || kinds != nil && !knows(spare.keyType) {
			continue
		}
		if signer := spare.signer(); signer != nil {
			if signers = append(signers, signer); kinds != nil {
				break
			}
		}
	}
	return signers
}
