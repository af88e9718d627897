package cluster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/netip"
	"strings"
)

const ticketHeader = "Snake-Hop"

// A ticket is what one node tells another in a handshake. It is signed, so the
// secret never travels, and good for one run of one node.
type ticket struct {
	To string `json:"to"`
	// Address is the player's, and URL and SSHPort make their invitation.
	Address netip.Addr `json:"address,omitzero"`
	URL     string     `json:"url,omitempty"`
	SSHPort int        `json:"ssh_port,omitempty"`
	// Expired brings no player, but the news that To's lease has been ended.
	Expired bool `json:"expired,omitempty"`
}

func (t ticket) seal(secret string) string {
	text, _ := json.Marshal(t) // strings, numbers and addresses always marshal
	body := base64.RawURLEncoding.EncodeToString(text)
	return body + "." + sign(body, secret)
}

func unseal(sealed, secret string) (t ticket, genuine bool) {
	body, signature, _ := strings.Cut(sealed, ".")
	if secret == "" || !hmac.Equal([]byte(signature), []byte(sign(body, secret))) {
		return ticket{}, false
	}
	text, err := base64.RawURLEncoding.DecodeString(body)
	return t, err == nil && json.Unmarshal(text, &t) == nil
}

func sign(body, secret string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(body))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
