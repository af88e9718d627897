package plaintext

import "testing"

func TestDamageIsUndone(t *testing.T) {
	for damage, test := range map[string]struct{ saved, want string }{
		"a byte-order mark":        {"\ufeffa = 1", "a = 1"},
		"a second one":             {"a = 1\n\ufeffb = 2", "a = 1\n b = 2"},
		"UTF-16":                   {"\xff\xfea\x00=\x001\x00", "a=1"},
		"big-endian UTF-16":        {"\xfe\xff\x00a\x00=\x001", "a=1"},
		"line ends":                {"a = 1\r\nb = 2\rc = 3\r\r\n", "a = 1\nb = 2\nc = 3\n"},
		"an end-of-file mark":      {"a = 1\n\x1a\x00\x00", "a = 1\n"},
		"odd spaces":               {"a\u00a0=\u3000\u200b1", "a =  1"},
		"curly quotes":             {"a = [“x # y”, ”z”, ‘C:\\maps’]", `a = ["x # y", "z", 'C:\maps']`},
		"a comment in a code page": {"a = 1 # caf\xe9\n", "a = 1 # caf\n"},
	} {
		if got := TOML([]byte(test.saved)); got != test.want {
			t.Errorf("%s: got %q, want %q", damage, got, test.want)
		}
	}
}

func TestStringsAndCommentsKeepTheirText(t *testing.T) {
	for _, saved := range []string{
		"a = \"“x”\u00a0\\\" ‘y’\"",
		"a = '“x”\u00a0'",
		"a = \"\"\"\n“x”\u00a0\n\"\"\"",
		"a = '''\n‘x’\u00a0\n'''",
		"# “x”\u00a0don’t, won’t",
		"a = \"caf\xe9\"", // for the reader to refuse, since a guess could be wrong
	} {
		if got := TOML([]byte(saved)); got != saved {
			t.Errorf("%q became %q", saved, got)
		}
	}
}
