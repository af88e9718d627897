package terminal

import (
	"encoding/base64"
	"strings"

	"github.com/gdamore/tcell/v2/terminfo"
)

// These have buttons and the wheel reported, in the form that works at any size.
const takeMouse, releaseMouse = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"

// hasMouse leaves out the terminals that report it only in an older form, which
// would be taken for typing.
func hasMouse(kind *terminfo.Terminfo) bool {
	return xtermLike(kind) || strings.HasPrefix(kind.Name, "tmux") || strings.HasPrefix(kind.Name, "screen")
}

// UseMouse has clicks reported, or else leaves the mouse to select text.
func (t *Terminal) UseMouse(used bool) {
	if used == t.mouse || !hasMouse(t.kind) {
		return
	}
	if t.mouse = used; used {
		t.write(takeMouse)
	} else {
		t.write(releaseMouse)
	}
}

// Copy asks the terminal to put text on the clipboard. It does not say whether it has.
func (t *Terminal) Copy(text string) {
	if hasMouse(t.kind) {
		t.write("\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(text)) + "\x1b\\")
	}
}
