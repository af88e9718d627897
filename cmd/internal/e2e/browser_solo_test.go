package e2e

import "testing"

func TestSoloInTheBrowserRemembersItsSpeedAndMap(t *testing.T) {
	t.Parallel()
	s, page := startServer(t), startBrowser(t)
	const chosen = `["mode", "speed", "map"].map(name => new FormData(document.querySelector("form.setup")).get(name)).join() === %q`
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
}
