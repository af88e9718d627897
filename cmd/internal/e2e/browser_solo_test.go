package e2e

import "testing"

func TestSoloInTheBrowserRemembersItsChoices(t *testing.T) {
	t.Parallel()
	s, page := startServer(t), startBrowser(t)
	const chosen = `["mode", "speed", "map"].map(name => new FormData(document.querySelector("form.setup")).get(name)).join() === %q`
	const rivals = `["mode", "bots", "bot_level"].map(name => new FormData(document.querySelector("form.setup")).get(name)).join() === %q`
	page.Open(s.URL+"/#solo", "Their level")
	page.Resize(1200, 750)
	page.Await(`document.querySelector("summary").getBoundingClientRect().bottom < document.querySelector("footer").getBoundingClientRect().top`)
	page.Act("Mode: Pond")
	page.Act("Speed: Rising")
	page.Act("Map")
	page.Act("Map: Pillars")
	page.Act("Play")
	page.AwaitText("counts for the best on this map")

	page.Open(s.URL+"/?again#solo", "Their level")
	page.Await(chosen, "pond,rising,pillars")
	page.Await(`document.querySelector("summary").dataset.chosen === "Pillars"`)
	page.Act("Mode: Tron")
	page.Await(chosen, "tron,normal,pillars")
	page.Act("Mode: Garden")
	page.Await(chosen, "garden,rising,pillars")

	page.Act("Mode: Tron")
	page.Eval(`for (const [name, value] of [["bots", "2"], ["bot_level", "7"]])
		Object.assign(document.querySelector("form.setup")[name], {value}).dispatchEvent(new Event("change", {bubbles: true}))`)
	page.Act("Play")
	page.AwaitText("level 7 bot")
	page.Open(s.URL+"/?once-more#solo", "Their level", "not ranked")
	page.Await(rivals, "tron,2,7")
	page.Act("Mode: Pond")
	page.Await(rivals, "pond,0,")
	page.Act("Mode: Tron")
	page.Await(rivals, "tron,2,7")
}
