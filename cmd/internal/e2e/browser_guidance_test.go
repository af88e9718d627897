package e2e

import (
	"testing"

	"snake.example/snake/protocol"
)

func TestInTheBrowserARaceGoesOnAfterACrashOrAMenuAndEndsWithAWarning(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.PlaySolo(s.URL, "Race")
	page.Await(`(b => b?.innerText.includes("back in a moment") && !b.innerText.includes("Restart"))(document.querySelector(".banner"))`)

	for _, key := range []string{"Escape", "m"} {
		page.Press(key, key)
		page.AwaitPhase(protocol.PhasePaused)
		page.Keys("Escape")
		page.AwaitPhase(protocol.PhasePlaying)
	}
	page.Keys("Space")
	page.AwaitPhase(protocol.PhasePaused)
	page.Act("Menu")
	page.Act("Back to the game")
	page.Act("Resume")
	page.AwaitPhase(protocol.PhasePlaying)

	page.Act("Menu")
	page.Act("End game")
	page.AwaitText("last place for your rating")
	page.Act("End game")
	page.AwaitText("Play again")
	verdict := "Nobody wins this round"
	if page.Eval(`[...document.querySelectorAll(".standings .place")].filter(e => e.textContent === "1").length`) == "1" {
		verdict = "The round was ended early"
	}
	page.AwaitText(verdict)

	page.Open(s.URL+"/#solo", "Their level")
	page.Await(`document.querySelector("input[name=mode]:checked").value === "race" && document.activeElement.value === "race"`)
}

func TestInAnArenaTheOwnSnakeStaysMarkedAndNamesStayWhole(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Resize(844, 390)
	page.PlaySolo(s.URL, "Arena")
	// A tag that only follows an entrance would be gone within 2 s.
	page.Eval(`{
		const pen = document.querySelector(".stage > canvas").getContext("2d");
		const { fillText, stroke } = pen;
		pen.fillText = (text, ...at) => {
			if (text === "You") window.taggedFor = document.querySelector(".banner:not(:empty)") ? (window.since = 0) : Date.now() - (window.since ||= Date.now());
			fillText.call(pen, text, ...at);
		};
		pen.stroke = (...path) => {
			window.rimmed ||= pen.strokeStyle === "#ffffff" && pen.lineWidth > 1.1;
			stroke.call(pen, ...path);
		};
	}`)
	page.Await(`window.taggedFor > 2000 && window.rimmed`)
	if cut := page.Eval(`[...document.querySelectorAll(".standings bdi")].filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent).join()`); cut != "" {
		t.Errorf("these names are cut: %s", cut)
	}
	page.ExpectNoComplaints()
}
