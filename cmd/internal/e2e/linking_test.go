package e2e

import (
	"regexp"
	"strings"
	"testing"
)

var linkCode = regexp.MustCompile(`\b[0-9A-Z]{3}-[0-9A-Z]{3}-[0-9A-Z]{3}\b`)

// toDevices goes from the welcome to Settings, Other devices.
func toDevices(c *terminal) *terminal {
	for _, step := range [][]string{{"Press any key", "Space"}, {"Quick race", "7"}, {"Other devices", "Down", "Enter"}} {
		c.AwaitText(step[0])
		c.Press(step[1:]...)
	}
	c.AwaitText("Show a code")
	return c
}

// showCodeAndEnter leaves from on the code, and to on the answer.
func showCodeAndEnter(from, to *terminal, answer string) {
	from.Press("Enter")
	enterCode(to, linkCode.FindString(from.AwaitText("It works once")), answer)
}

func enterCode(c *terminal, code, answer string) {
	c.Press("Down", "Enter")
	c.AwaitText("Type the code")
	c.Type(strings.ToLower(strings.ReplaceAll(code, "-", " ")))
	c.Press("Enter")
	c.AwaitText(answer)
}

func backToDevices(c *terminal) {
	c.Press("Enter")
	c.AwaitText("Theme")
	c.Press("Enter")
	c.AwaitText("Show a code")
}

func TestLinkedDevicesBringBackWhatABrowserHasForgotten(t *testing.T) {
	t.Parallel()
	s, user, key := startSSHServer(t), newRecordsUser(t), newSSHKey(t)
	crashSolo(s.site, "friday", `"name":"Robin","token":"`+webToken+`"`, "")
	page := startBrowser(t)
	page.Call("Page.addScriptToEvaluateOnNewDocument", fields{"source": `navigator.storage.persist = async () => window.askedToKeep = true`}, nil)
	page.Open(s.URL, "Quick race")
	page.Remember("token", webToken)
	page.Remember("name", "Robin")
	page.Open(s.URL+"/#devices", "Show a code")
	page.Act("Show a code")
	code := linkCode.FindString(page.AwaitText("It works once"))

	laptop := toDevices(startClient(t, user.env, s.Address))
	enterCode(laptop, code, "You are now Robin here, with 1 game.")
	backToDevices(laptop)
	remote := toDevices(s.Visit(key, "someone@127.0.0.1"))
	showCodeAndEnter(laptop, remote, "You are now Robin")
	backToDevices(remote)
	guest := toDevices(s.Visit("", "visitor@127.0.0.1"))
	showCodeAndEnter(remote, guest, "You are now Robin")
	for _, step := range [][2]string{{"Enter", "Theme"}, {"Escape", "Quick race"}, {"5", "Games played: 1"}, {"t", "Wins"}} {
		guest.Press(step[0])
		guest.AwaitText(step[1])
	}
	guest.AwaitText("Robin")

	page.Open(s.URL+"/#scores", "Games played: 1", "A browser can forget")
	page.Eval(`localStorage.clear()`)
	page.Reload("No games yet", "Played here before?")
	page.Await(`window.askedToKeep`)
	page.Act("Other devices")
	page.AwaitText("Enter a code")
	page.Submit("code", code)
	page.AwaitText("That code has been used")
	again := toDevices(s.Visit(key, "Robin@127.0.0.1"))
	again.Press("Enter")
	page.Submit("code", linkCode.FindString(again.AwaitText("It works once")))
	page.AwaitText("You are now Robin")
	page.Open(s.URL+"/#scores", "Games played: 1")

	crashSolo(s.site, "Friday", `"name":"=Robin","token":"`+page.Eval(`localStorage["snake:/:token"]`)+`"`, "")
	mustMatch(t, user.run(0, "leaders", s.URL+"/r/friday", "--period", "day", "--csv"), `^name,rating,wins,games\n'=Robin,1400,0,2\n$`)
	mustMatch(t, user.run(0, "leaders", s.Address), `^Rank  Wins  Games  Rating  Name\n +1 +0 +2 +1400  =Robin\n$`)
	mustContain(t, user.run(0, "leaders", s.Address, "--room", "monday", "--json"), `{"leaders":[]}`)
}
