// Package keyboard tells which key of a US keyboard has typed a character of
// another script, so that the game needs no switch of layout or input method.
package keyboard

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// usKeys are the three rows of letters, and layouts what the same keys type
// elsewhere. A space stands for a key that types nothing unmistakable.
const usKeys = "qwertyuiop" + "asdfghjkl" + "zxcvbnm,."

func layouts() []string {
	return []string{
		"йцукенгшщз" + "фывапролд" + "ячсмитьбю", // Russian
		"        ў " + " і       " + "         ", // Belarusian, Ukrainian
		" ςερτυθιοπ" + "ασδφγηξκλ" + "ζχψωβνμ  ", // Greek
		" ΅        " + "         " + "         ", // Greek, with Shift
		" ׳קראטוןםפ" + "שדגכעיחלך" + "זסבהנמצתץ", // Hebrew
		"ضصثقفغعهخح" + "شسيبلاتنم" + "ئءؤر ىةوز", // Arabic
		"          " + "  ی      " + "ظط  ذدپ  ", // Persian
		"ๆไำพะัีรนย" + "ฟหกดเ้่าส" + "ผปแอิืทมใ", // Thai
		"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ" + "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ" + "ㅋㅌㅊㅍㅠㅜㅡ  ", // Korean
		"ㅃㅉㄸㄲㅆ   ㅒㅖ" + "         " + "         ", // Korean, with Shift
		"ㄆㄊㄍㄐㄔㄗㄧㄛㄟㄣ" + "ㄇㄋㄎㄑㄕㄘㄨㄜㄠ" + "ㄈㄌㄏㄒㄖㄙㄩㄝㄡ", // Zhuyin
		"たていすかんなにらせ" + "ちとしはきくまのり" + "つさそひこみもねる", // Japanese kana
		"        お " + "あ        " + "       、。", // Japanese romaji
	}
}

// Hangul that an input method has put together: each consonant that can end a
// syllable, in Unicode's order, and two consonants that stand alone.
const (
	firstFinal = '\u11a8'
	finalKeys  = "r r rt s sw sg e f fr fa fq ft fx fv fg a q qt t t d w c z x v g"
)

var keysOf = sync.OnceValue(func() map[rune]string {
	keys := map[rune]string{'ㄵ': "sw", 'ㄶ': "sg", '؟': "?"}
	for _, layout := range layouts() {
		for i, char := range []rune(layout) {
			if char != ' ' {
				keys[char] = usKeys[i : i+1]
			}
			// Within a syllable, a letter of Hangul has another number.
			if unicode.Is(unicode.Hangul, char) {
				keys[[]rune(norm.NFKD.String(string(char)))[0]] = keys[char]
			}
		}
	}
	for i, final := range strings.Fields(finalKeys) {
		keys[firstFinal+rune(i)] = final
	}
	return keys
})

// Latin returns the keys that typed char, in lower case: several for a syllable,
// and the character itself if it is Latin or unknown.
func Latin(char rune) string {
	char = unicode.ToLower(char)
	if keys, known := keysOf()[char]; known {
		return keys
	}
	// This undoes full-width letters, and takes syllables apart.
	var keys string
	for _, part := range norm.NFKD.String(string(char)) {
		switch key, known := keysOf()[part]; {
		case known:
			keys += key
		case part <= unicode.MaxASCII:
			keys += string(part)
		default:
			return string(char)
		}
	}
	return keys
}
