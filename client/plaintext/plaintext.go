// Package plaintext undoes what editors do to a settings file. The terminal
// client and snake-server both use it, so they forgive the same damage.
package plaintext

import (
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// tomlToken matches what a web page or a word processor leaves in TOML, and
// the strings and comments within which the same characters must stay.
var tomlToken = regexp.MustCompile(`(?s:""".*?"""|'''.*?''')|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*` +
	`|(?P<space>[\p{Zs}\x{200b}\x{feff}])|[“”](?P<basic>[^“”"\n]*)[“”]|[‘’](?P<literal>[^‘’'\n]*)[‘’]`)

// TOML returns a saved file as a TOML reader needs it. It undoes byte-order
// marks, UTF-16, other line ends, an end-of-file mark, odd spaces and curly
// quotes, and drops from comments whatever is not UTF-8. Lines keep their
// numbers, and strings their text.
func TOML(saved []byte) string {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		decoded = saved // the TOML reader names the bad byte
	}
	text := strings.TrimRight(string(decoded), "\x1a\x00")
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	return tomlToken.ReplaceAllStringFunc(text, mend)
}

func mend(token string) string {
	parts := tomlToken.FindStringSubmatchIndex(token)
	is := func(name string) bool { return parts[2*tomlToken.SubexpIndex(name)] >= 0 }
	switch {
	case token[0] == '#':
		return strings.ToValidUTF8(token, "")
	case is("space"):
		return " "
	case is("basic"):
		return `"` + strings.Trim(token, "“”") + `"`
	case is("literal"):
		return "'" + strings.Trim(token, "‘’") + "'"
	}
	return token
}
