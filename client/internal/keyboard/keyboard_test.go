package keyboard

import (
	"testing"
	"unicode/utf8"
)

func TestEveryLayoutHasEveryKeyAndNoCharacterTwice(t *testing.T) {
	for _, layout := range layouts() {
		if utf8.RuneCountInString(layout) != len(usKeys) {
			t.Fatalf("%q is not of %d keys", layout, len(usKeys))
		}
		for i, char := range []rune(layout) {
			if char != ' ' && Latin(char) != usKeys[i:i+1] {
				t.Errorf("%c means %q, and not %c", char, Latin(char), usKeys[i])
			}
		}
	}
}

func TestSyllablesAndWideLettersAreTakenApart(t *testing.T) {
	for char, want := range map[rune]string{'잔': "wks", '앉': "dksw", 'Ｗ': "w", '？': "?", '３': "3", '\u3000': " ", 'Й': "q", 'é': "é", '蛇': "蛇"} {
		if got := Latin(char); got != want {
			t.Errorf("%c means %q", char, got)
		}
	}
}
