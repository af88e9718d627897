// Package members knows a server's password and the key that stands for it.
//
// People type the password, which may be weak, so wrong guesses are limited.
// Links, cookies and clients hold the key, which can't be guessed and so needs no
// limit. However many guesses an address makes, whoever has the key gets in.
package members

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"snake.example/snake/protocol"
)

// A Lock is safe for concurrent use.
type Lock struct {
	secret, key string
	guesses     *guesses
}

// CheckPassword says what keeps a password from being typed at a prompt. It
// never quotes it.
func CheckPassword(password string) error {
	length := utf8.RuneCountInString(normalize(password))
	if length == 0 || length > protocol.MaxPasswordRunes || !utf8.ValidString(password) || strings.ContainsFunc(normalize(password), unicode.IsControl) {
		return fmt.Errorf("the password must be one line of 1 to %d characters in UTF-8, and not only spaces", protocol.MaxPasswordRunes)
	}
	return nil
}

// normalize forgives pasted spaces, full-width letters and the two ways to write é.
func normalize(password string) string { return strings.TrimSpace(norm.NFKC.String(password)) }

// NewLock returns the lock for a password. Servers that also share the secret
// have the same key.
func NewLock(password, secret string) *Lock {
	l := &Lock{secret: secret, guesses: newGuesses()}
	l.key = l.keyFor(password)
	return l
}

func (l *Lock) keyFor(password string) string { return l.digest("key\x00" + normalize(password)) }

func (l *Lock) digest(text string) string {
	mac := hmac.New(sha256.New, []byte(l.secret))
	mac.Write([]byte("members\x00" + text))
	return strings.ToLower(base32.StdEncoding.EncodeToString(mac.Sum(nil))[:protocol.KeyLength])
}

// Key returns what members hold in place of the password.
func (l *Lock) Key() string { return l.key }

// ID tells this server from others, reveals nothing, and outlasts a password.
func (l *Lock) ID() string { return l.digest("id") }

// Opens reports whether key is the present one.
func (l *Lock) Opens(key string) bool { return hmac.Equal([]byte(key), []byte(l.key)) }

// Try checks what someone at an address has typed: the password, or the key or a
// link that holds it. Past the limit on guesses the right password is refused
// too, or the refusal would tell it from the wrong ones.
func (l *Lock) Try(from netip.Addr, typed string) *protocol.Error {
	typed = normalize(typed)
	if _, linked := protocol.CutKey(typed); l.Opens(typed) || l.Opens(linked) {
		return nil
	}
	if typed == "" {
		return Stranger()
	}
	guess := l.keyFor(typed)
	right := l.Opens(guess)
	switch allowed := l.guesses.allow(from, guess, right); {
	case !allowed:
		return protocol.Errorf(protocol.CodeTooManyGuesses, "Too many wrong passwords have been tried. Wait a minute, or use an invitation link.")
	case !right:
		return protocol.Errorf(protocol.CodeWrongPassword, "That is not this server's password. Try again, or ask its host.")
	}
	return nil
}

// Stranger refuses someone without the key. Its advice suits a client that
// knows nothing of passwords too.
func Stranger() *protocol.Error {
	return protocol.Errorf(protocol.CodeMembersOnly,
		"This server is for members only. Give its password, or use a current invitation link as the address: snake-client LINK")
}
