package e2e

import (
	"testing"

	"snake.example/snake/protocol"
)

func TestAPartyExplainsItsBonusesAndDrawsThem(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	// Zoe never steers, so she trails and bonuses keep coming.
	zoe := s.Join("den", `"name":"zoe","mode":"party","options":{"countdown":0,"seed":1,"tick_ms":50,"target":1000,"bot_level":"normal"}`)
	page := startPlayer(t, s.URL)
	page.Open(s.URL+"/r/den", "Golden fruit", "5 points", "one free crash", "through snakes")
	c := startClient(t, clientEnv(t), s.Address, "--room", "den", "--watch", "--lang", "zh")
	c.AwaitText("** 金果 得 5 分")
	page.Open(s.URL+"/tv/den", "Golden fruit", "zoe")

	zoe.Send(`{"type":"start"}`)
	zoe.AwaitFrame("a bonus", hasBonus)
	page.Await(`(() => {
		const canvas = document.querySelector(".field canvas");
		const pixels = canvas?.width ? new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer) : [];
		return [0xff00d7ff, 0xff87ff00, 0xffffafd7].some((abgr) => pixels.includes(abgr));
	})()`)

	ada := s.Join("nook", `"name":"ada","mode":"party","options":{"countdown":0,"tick_ms":20,"target":1}`)
	ada.Send(`{"type":"start"}`)
	over := ada.AwaitFrame("the replay", func(f *protocol.Frame) bool { return f.Phase == protocol.PhaseOver && f.Replay != "" })
	page.Resize(1200, 750)
	page.Open(s.URL+"/replay/"+over.Replay, "Golden fruit", "Download")
	page.ExpectNoComplaints()
}
