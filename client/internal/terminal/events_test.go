package terminal

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
)

type pipedTty struct {
	*io.PipeReader
	io.Writer
}

func (pipedTty) Start() error                          { return nil }
func (pipedTty) Stop() error                           { return nil }
func (t pipedTty) Drain() error                        { return t.Close() }
func (pipedTty) NotifyResize(func())                   {}
func (pipedTty) WindowSize() (tcell.WindowSize, error) { return tcell.WindowSize{}, nil }

// eventsOf sends chunks, with a gap after each.
func eventsOf(t *testing.T, env Env, gap time.Duration, chunks ...string) (events []Event) {
	synctest.Test(t, func(t *testing.T) {
		input, keys := io.Pipe()
		term, err := Open(pipedTty{input, io.Discard}, env)
		if err != nil {
			t.Fatal(err)
		}
		defer term.Close()
		for _, chunk := range chunks {
			time.Sleep(gap)
			_, _ = io.WriteString(keys, chunk)
		}
		time.Sleep(2 * pasteGap)
		for len(term.Events()) > 0 {
			events = append(events, <-term.Events())
		}
	})
	return events
}

func TestAKeyHasOneNameHoweverItIsSent(t *testing.T) {
	for name, ways := range map[string][]string{
		"enter":         {"\r", "\n", "\x1bOM", "\x1b[57414u", "\x1b[109;5u"},
		"4":             {"\x1bOt", "\x1b[57403u"},
		"+":             {"\x1bOk"},
		"ctrl-c":        {"\x03", "\x1b\x03", "\x1b[99;5u", "\x1b[1089;5u", "\x1b[1089;69u", "\x1b[968;5u", "\x1b[27;5;1089~", "\x1b[12618;5u"},
		"Ц":             {"Ц", "\x1b[27;2;1062~"},
		"alt-backspace": {"\x1b\x7f", "\x1b\b", "\x1b[127;3u"},
		"alt-b":         {"\x1bb"},
		"ctrl-left":     {"\x1b[1;5D"},
		"up":            {"\x1b[A", "\x1bOA", "\x1b[1;2A"},
		"esc":           {"\x1b[27u"},
	} {
		for _, way := range ways {
			if got := eventsOf(t, nil, 0, way); !slices.Equal(got, []Event{{Key: name}}) {
				t.Errorf("%q gives %+v, not %s", way, got, name)
			}
		}
	}
}

func TestTextThatComesAtOnceStaysTogether(t *testing.T) {
	long := strings.Repeat("x", 128)
	for _, c := range []struct {
		gap    time.Duration
		chunks []string
		want   []Event
	}{
		{time.Second, []string{"\x1b[200~a\rq", "\x03\r\x1b[201~w"}, []Event{{Paste: "a\nq\n"}, {Key: "w"}}},
		{0, []string{"\x1b[200~never ended"}, []Event{{Paste: "never ended"}}},
		{0, []string{"good\rquite\r"}, []Event{{Burst: "good\nquite\n"}}},
		{time.Millisecond, []string{"a", "\r", "q"}, []Event{{Key: "a"}, {Burst: "\nq"}}},
		{50 * time.Millisecond, []string{"a", "\r", "q"}, []Event{{Key: "a"}, {Key: "enter"}, {Key: "q"}}},
		{125 * time.Millisecond, []string{long, "\rq"}, []Event{{Burst: long + "\nq"}}},
		{0, []string{"\x1b[200~" + strings.Repeat("x", 2*maxTextRunes) + "\x1b[201~"}, []Event{{Paste: strings.Repeat("x", maxTextRunes)}}},
		{time.Second, []string{"\x1b[<0;150;3M\x1b[<0;150;3m\x1b[<65;1;1M"}, []Event{{Clicked: true, X: 149, Y: 2}, {Wheel: 1}}},
	} {
		if got := eventsOf(t, nil, c.gap, c.chunks...); !slices.Equal(got, c.want) {
			t.Errorf("%.40q gives %+.40v", c.chunks, got)
		}
	}
}

func TestALocalesCharacterSetIsKnownHoweverItIsSpelled(t *testing.T) {
	for locale, char := range map[string][2]string{
		"zh_CN.GB2312": {"\xc9\xdf", "蛇"}, "zh_CN.eucCN": {"\xc9\xdf", "蛇"}, "zh_CN.gb18030": {"\xc9\xdf", "蛇"}, "zh_TW.Big5": {"\xb3\x44", "蛇"},
		"zh_HK.big5hkscs": {"\xb3\x44", "蛇"}, "ja_JP.eucJP": {"\xbc\xd8", "蛇"}, "ko_KR.euckr": {"\xa4\xb8", "ㅈ"}, "th_TH.tis620": {"\xe4", "ไ"},
		"en_US.iso88591": {"\xe9", "é"}, "de_DE.ISO8859-15@euro": {"\xa4", "€"}, "el_GR.ISO-8859-7": {"\xe1", "α"},
		"ru_RU.CP1251": {"\xf6", "ц"}, "ru_RU.koi8r": {"\xc3", "ц"}, "hy_AM.ARMSCII-8": {"w", "w"}, "C": {"w", "w"}, "en_IN": {"é", "é"},
	} {
		env := Env{"LANG=" + locale}
		written, _ := env.encoding().NewEncoder().String(char[1])
		if got := eventsOf(t, env, 0, char[0]); written != char[0] || !slices.Equal(got, []Event{{Key: char[1]}}) {
			t.Errorf("%s writes %q and reads %+v", locale, written, got)
		}
	}
}
