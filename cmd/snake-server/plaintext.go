package main

import (
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// token matches the parts of TOML that editors spoil, and the strings within
// which the same characters must stay as they are.
var token = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*|\p{Zs}|“[^“”"\n]*”`)

// plainText undoes what editors do: byte-order marks, UTF-16, line ends,
// comments in a local code page, no-break spaces and curly quotes.
func plainText(saved []byte) []byte {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		decoded = saved // the TOML reader names the bad byte
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	return []byte(token.ReplaceAllStringFunc(text, func(match string) string {
		switch {
		case match[0] == '#':
			return strings.ToValidUTF8(match, "")
		case strings.HasPrefix(match, "“"):
			return `"` + strings.Trim(match, "“”") + `"`
		case strings.TrimSpace(match) == "":
			return " "
		}
		return match
	}))
}
