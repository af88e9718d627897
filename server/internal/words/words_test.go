package words

import (
	"log/slog"
	"strings"
	"testing"
)

func TestDisguisesAreSeenThroughAndHarmlessWordsPass(t *testing.T) {
	list, err := Parse([]byte("ass\ncunt\nhell\n*poop*\nidiot\npenis\n!Penistone\nshut up\n笨蛋\nдурак\n🖕\nScheiße"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		"ass", "ASS", "you ass!", "ＡＳＳ", "àśś", "a s s", "a.s.s", "@$$ ass", "a$$", "4ss", "BigAss", "ass99", "99ass", "big_ass", "asssss", "аss",
		"a\u200dss", "𝐚𝐬𝐬", "cunts", "cunt's", "xxpoopxx", "p00p", "xidiotx", "1d10t", "i d i o t", "shut-up", "shutup", "你是笨蛋吗", "笨 蛋", "笨*蛋",
		"你ass啊", "ДУРАК", "hi🖕", "scheisse", "Penistone penis", "he11",
	} {
		if !list.Blocks(text) {
			t.Errorf("%q passes", text)
		}
	}
	for _, text := range []string{
		"", "Scunthorpe", "class", "cl4ss", "assassin", "Cassie", "as", "was sad", "hello", "shell", "he'll", "Michelle", "ada 455", "Penistone",
		"a spoon", "tempo op", "Heidi Otter", "笨鸟下蛋", "pop", strings.Repeat("$!1", 70),
	} {
		if list.Blocks(text) {
			t.Errorf("%q is blocked", text)
		}
	}
	if (*List)(nil).Blocks("ass") {
		t.Error("no list blocks a word")
	}
}

func TestTheFileIsReadAsPeopleWriteIt(t *testing.T) {
	for _, saved := range []string{
		"ass\n笨蛋\n", "\ufeffASS \r\n\r\n笨蛋\r\n\x1a", "ass\r笨蛋", "# caf\xe9\n\"ass\", “笨蛋” # rude", "ass，笨蛋、", "ass;\t笨蛋", "1. ass\n2) 笨蛋", "* ass\n- 笨蛋",
		"ass / 笨蛋", "ass (but not class, or pass)\n笨蛋（骂人）",
		"```csv\nsep=;\n\x1b[32mass\x1b[0m;笨蛋\n```",
		"\xff\xfea\x00s\x00s\x00\n\x00\x28\x7b\xcb\x86",
	} {
		if list, err := Parse([]byte(saved)); err != nil || strings.Join(list.Entries(), " ") != "ass 笨蛋" {
			t.Errorf("%q gives %v, %v", saved, list, err)
		}
	}
	for saved, cause := range map[string]string{
		"ass\n\xb1\xbf\xb5\xb0": "line 2 is not UTF-8", "a\x00s\x00s\x00": "line 1 is not UTF-8", "# none\n": "no word", `{\rtf1 ass}`: "rich text",
		"ass\nf**k": "line 2 has \"f**k\"; spell", "a b c d e f g": "line 1 has a phrase", strings.Repeat("a\n", 1<<20): "over 1024 KiB",
	} {
		if _, err := Parse([]byte(saved)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q gives %v, want %s", saved, err, cause)
		}
	}
}

func TestWordsWithOnlySpacesBetweenThemAreWarnedOf(t *testing.T) {
	for saved, warned := range map[string]bool{"shut up\nfart, butt, crap": false, "fart butt crap": true} {
		var log strings.Builder
		list, _ := Parse([]byte(saved))
		if list.Report(slog.New(slog.NewTextHandler(&log, nil))); strings.Contains(log.String(), "WARN") != warned {
			t.Errorf("%q logs %s", saved, &log)
		}
	}
}
