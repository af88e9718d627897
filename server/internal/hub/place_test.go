package hub

import (
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

const (
	wantsNew      = `,"intent":"new"`
	wantsExisting = `,"intent":"existing"`
	watches       = `,"watch":true`
	private       = `,"options":{"private":true}`
)

func TestTheRoomsNameIsFoundInWhatWasPasted(t *testing.T) {
	const den = "den--abcdefghijklmn27"
	for typed, want := range map[string]string{
		"":                                  "",
		"Friday Fun":                        "friday-fun",
		"w/r/t":                             "w-r-t",
		"/r/friday":                         "friday",
		"example.org/r/friday":              "friday",
		"localhost:7654/r/friday/":          "friday",
		"http://[::1]:7654/r/%E5%91%A8#top": "周",
		"Come and play: https://snakes.example.org/the/games/of/our/office/r/" + den + "?from=chat, now!": den,
		"<HTTP://example.org/r/" + den + ">.":    den,
		"snake-client example.org --room " + den: den,
		"ssh -t -p 2222 example.org friday":      "friday",
		"http-example-org-7654-r-" + den:         den,
		den:                                      den,
		den + " --watch":                         den,
		den + "---watch":                         den,
		"it is in " + den + ", come":             den,
	} {
		if got, refusal := roomName(typed); got != want || refusal != nil {
			t.Errorf("%q gives %q and %v", typed, got, refusal)
		}
	}
}

func TestALinkLeadsToItsRoomAndADamagedOneShowsNoSecret(t *testing.T) {
	a := startHub(t, defaultLimits()).from(1)
	den := a.join("den", private).Room
	secret := strings.TrimPrefix(den, "den--")
	equal(t, a.join("https://example.org/r/"+den, wantsExisting).Room, den)
	for _, damaged := range []string{den[:len(den)-1], den + "x", den[:len(den)-6], "den--er6j6m", "http://example.org/r/" + den[:len(den)-3]} {
		message := a.refused(damaged, "", protocol.CodeUnknownRoom, "room den is cut short")
		equal(t, strings.Contains(message, secret[:8]), false)
	}
	a.refused("https://example.org/", "", protocol.CodeUnknownRoom, "leads to no room")
	equal(t, a.listed(), "")
	for _, words := range []string{"red--blue", "cats--champions", "year--7b"} {
		equal(t, a.join(words, "").Room, words)
	}
}

func TestAnIntentRefusesWhatWasNotMeant(t *testing.T) {
	a := startHub(t, defaultLimits()).from(1)
	a.refused("friday", wantsExisting, protocol.CodeUnknownRoom, "no public room named friday")
	a.refused("friday", wantsExisting+watches, protocol.CodeUnknownRoom, "friday")
	first := a.join("friday", wantsNew)
	a.refused("Friday", wantsNew, protocol.CodeRoomExists, "named friday already")
	a.refused("friday", `,"intent":"old"`, protocol.CodeBadMessage, "new or existing")
	a.join("friday", wantsExisting)
	a.join("", `,"resume":%q`+wantsNew, first.Resume)
	equal(t, a.listed(), "friday:2")

	host := a.join("den", private+wantsNew)
	a.refused("den", wantsExisting, protocol.CodeUnknownRoom, "only by its whole link")
	a.refused("den", wantsExisting+private, protocol.CodeUnknownRoom, "only by its whole link")
	a.refused(host.Room, wantsNew, protocol.CodeRoomExists, "named den already")
	host.leave()
	a.refused(host.Room, wantsExisting, protocol.CodeUnknownRoom, "private room den has ended")
	equal(t, a.join(host.Room, "").Room, host.Room)
	equal(t, a.listed(), "friday:2")
}

func TestQuickMatchKeepsToRulesThatTheSeekerWouldHaveMade(t *testing.T) {
	a := startHub(t, defaultLimits()).from(1)
	const crawl = `,"options":{"width":256,"height":256,"tick_ms":2000}`
	for range 3 {
		a.join("crawl", crawl)
	}
	equal(t, a.join("", crawl).Room, "crawl")
	plain := a.join("", "").Room
	equal(t, plain == "crawl", false)
	for _, fields := range []string{"", watches, `,"speed":"hard"`, `,"options":{"bots":0}`} {
		equal(t, a.join("", "%s", fields).Room, plain)
	}
}

func TestTheListSaysThatARoomIsLocked(t *testing.T) {
	a := startHub(t, defaultLimits()).from(1)
	host := a.join("friday", "")
	host.send(`{"type":"lock","locked":true}`)
	host.awaitFrame(func(f *protocol.Frame) bool { return f.Locked })
	equal(t, a.Rooms(t.Context())[0].Locked, true)
}

func TestASaveAndAnUnreadableMessageAreAnsweredByNumber(t *testing.T) {
	p := startHub(t, defaultLimits()).from(1).join("", token+`,"mode":"classic"`)
	for want, message := range []string{`{"type":"save"}`, `{"type":"save","request":1}`, `{"type":"dance","request":2}`, `{"type":"lock","locked":7,"request":3}`} {
		p.send("%s", message)
		equal(t, await[*protocol.Error](p).Request, want)
	}
	p.send(`{"type":"ready"}`)
	p.awaitFrame(func(f *protocol.Frame) bool { return f.Phase == protocol.PhaseWaiting })
	p.send(`{"type":"save","request":4}`)
	equal(t, await[*protocol.Saved](p).Request, 4)
}

func TestWatchersWaitInARoomThatItsFirstPlayerMakes(t *testing.T) {
	h := startHub(t, defaultLimits())
	early, players := h.from(1), h.from(2)
	watcher := early.join("friday", watches)
	equal(t, h.listed(), "")
	players.refused("friday", wantsExisting, protocol.CodeUnknownRoom, "friday")
	players.refused("friday", `,"mode":"chess"`, protocol.CodeUnknownMode, "chess")
	equal(t, players.join("", private).Room == "friday", false)
	quick := players.join("", "")
	equal(t, quick.Room == "friday", false)
	quick.leave()
	eventually(t, "the quick room to go", func() bool { return h.listed() == "" })

	players.join("friday", wantsNew+`,"mode":"tron"`)
	watcher.awaitFrame(func(f *protocol.Frame) bool { return f.Mode == "tron" })
	players.refused("friday", wantsNew, protocol.CodeRoomExists, "friday")
	equal(t, h.listed(), "friday:1")
	equal(t, h.rooms.find("friday").reservation.Account(), players.account())
}
