// Package linkcode makes and reads the short codes by which a person carries
// their identity to another device. docs/linking.md has the odds of guessing one.
package linkcode

import (
	"crypto/rand"
	"math/big"
	"strings"
	"time"
	"unicode"
)

const (
	// Life is how long a code lasts.
	Life = 5 * time.Minute
	// Length is the number of a code's characters.
	Length = 9

	groupLength = 3
	// The alphabet has one of each set of look-alikes. The others are read as it.
	alphabet              = "0123456789ACDEFGHJKMNPQRTVWXY"
	lookAlikes, readAlike = "OILZSBU", "011258V"
)

// New returns a random code, in groups for reading aloud.
func New() string {
	var code strings.Builder
	for i := range Length {
		if i > 0 && i%groupLength == 0 {
			code.WriteByte('-')
		}
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet)))) // the system's source never fails
		code.WriteByte(alphabet[n.Int64()])
	}
	return code.String()
}

// Parse returns the one spelling of a code, whatever its case, spaces and
// punctuation, and false for what can't be a code.
func Parse(typed string) (code string, ok bool) {
	code = strings.Map(func(r rune) rune {
		if r >= '！' && r <= '～' { // as a Chinese keyboard types them
			r += '!' - '！'
		}
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		r = unicode.ToUpper(r)
		if i := strings.IndexRune(lookAlikes, r); i >= 0 {
			return rune(readAlike[i])
		}
		return r
	}, typed)
	return code, len(code) == Length && strings.Trim(code, alphabet) == ""
}
