package e2e

import (
	"fmt"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// fakeDevices notes each tone and each wake lock, and plugs in a gamepad.
const fakeDevices = `
	window.tones = [];
	window.audio = [];
	window.AudioContext = class extends AudioContext { constructor() { super(); audio.push(this) } };
	window.OscillatorNode = class extends OscillatorNode { constructor(c, o) { super(c, o); tones.push(o.frequency) } };
	window.locks = 0;
	navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });
	window.pad = { index: 0, axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
	navigator.getGamepads = () => (window.polled?.(), [null, pad]);
	window.poll = () => new Promise(done => { window.polled = done });
	dispatchEvent(new Event("gamepadconnected"));`

// The buttons of a standard gamepad.
const padA, padB, padStart, padUp, padDown, padLeft, padRight = 0, 1, 9, 12, 13, 14, 15

func (b *browser) pressPad(button int) {
	b.t.Helper()
	b.Eval(fmt.Sprintf(`(async () => { for (pad.buttons[%d].pressed of [true, false]) await poll() })()`, button))
}

// padTo presses down until the focus is on a control that matches.
func (b *browser) padTo(condition string) {
	b.t.Helper()
	for range 40 {
		if b.Eval(fmt.Sprintf(`(e => e.matches("a, button, input, select") && %s)(document.activeElement)`, condition)) == "true" {
			return
		}
		b.pressPad(padDown)
	}
	b.t.Fatalf("the gamepad never reached a control with %s", condition)
}

func TestAGamepadWorksTheMenusAndSteers(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Eval(fakeDevices)
	page.padTo(`e.hash === "#settings"`)
	page.pressPad(padA)
	page.AwaitText("Theme")
	page.padTo(`e.querySelector("[value=dark]") !== null`)
	page.pressPad(padRight)
	page.Await(`document.documentElement.dataset.theme === "dark"`)
	page.pressPad(padB)
	page.AwaitText("Quick race")

	watcher := s.Join("otter", roomyRace, `"bots":0,"target":10000`)
	page.goToRoom("otter")
	page.pressPad(padA)
	watcher.AwaitPhase(protocol.PhasePlaying)
	page.AwaitPhase(protocol.PhasePlaying)
	dir, key := across(snakeNamed(watcher.Frame, "web"))
	page.pressPad(map[string]int{"Up": padUp, "Left": padLeft}[key])
	awaitHeading(watcher, "web", dir)
	dir, key = across(snakeNamed(watcher.Frame, "web"))
	page.Eval(`pad.axes = ` + map[string]string{"Up": "[0.3, -0.9]", "Left": "[-0.9, 0.3]"}[key])
	awaitHeading(watcher, "web", dir)

	page.pressPad(padStart)
	page.AwaitText("Back to the game")
	watcher.AwaitPhase(protocol.PhasePaused)
	page.pressPad(padB)
	page.Await(`!document.querySelector("dialog[open]")`)
	watcher.AwaitPhase(protocol.PhasePlaying)
	page.AwaitPhase(protocol.PhasePlaying)
	page.Keys("Space")
	watcher.AwaitPhase(protocol.PhasePaused)
	page.AwaitPhase(protocol.PhasePaused)
	page.pressPad(padA)
	watcher.AwaitPhase(protocol.PhasePlaying)
	page.ExpectNoComplaints()
}

func TestARoundIsHeardUnlessMutedAndKeepsTheScreenAwake(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Eval(fakeDevices)
	// Left alone, the snake runs into the wall.
	watcher := s.Join("otter", `"name":"eve","watch":true,"mode":"survival","options":{"bots":0,"countdown":1,"width":12,"height":12}`)
	page.goToRoom("otter")
	if made := page.Eval(`audio.length + " " + locks`); made != "0 0" {
		t.Errorf("before any key, the numbers of audio contexts and wake locks are %s", made)
	}
	page.Press("ShiftLeft", "a")
	page.Await(`audio[0].state === "running"`)
	round := func() string {
		page.Eval(`tones = []; window.awake = false
			new MutationObserver(() => { awake ||= locks === 1 }).observe(document.body, { subtree: true, attributes: true })`)
		played := watcher.Frame.Round
		page.LetResultSettle()
		page.Press("Enter", "Enter")
		watcher.AwaitFrame("a new result", func(f *protocol.Frame) bool { return f.Round > played && f.Phase == protocol.PhaseOver })
		page.Await(`document.querySelector("[data-phase=over]") !== null && awake && locks === 0`)
		return page.Eval(`tones.join(" ")`)
	}
	// The count, the start, perhaps a meal, the crash, and three falling notes.
	mustMatch(t, round(), `^440 880 (520 )*200 392 330 262$`)
	page.Act("Sound")
	if tones := round(); tones != "" {
		t.Errorf("a muted round played %s", tones)
	}

	// The reloaded page has not seen the crash, and finds it in the replay.
	page.Reload("Play again")
	page.Eval(fakeDevices)
	page.Press("KeyX", "x")
	page.Await(`document.querySelector(".why canvas").checkVisibility()`)
	mustMatch(t, page.inPage(`
		const { prototype } = (await load("board/playback.js")).Playback;
		const { scene } = prototype;
		return new Promise(done => prototype.scene = function (now) {
			const shown = scene.call(this, now);
			if (shown.frame.snakes[0].alive) done("a living snake");
			return shown;
		})`), "a living snake")
	page.Press("Escape", "Escape")
	if state := page.Eval(`document.querySelector(".sound").ariaPressed + " " + audio.length`); state != "false 0" {
		t.Errorf("after a reload, the sound's switch and the number of audio contexts are %s", state)
	}
	page.Press("KeyV", "v")
	page.Await(`document.querySelector(".sound").ariaPressed === "true" && audio.length === 1`)

	if cues := page.inPage(`
		const { cuesBetween } = await load("room/cues.js");
		const at = (tick, x, more) => ({ tick, round: 1, phase: "playing", winners: [], food: [{ x: 4, y: 0, size: 2 }],
			snakes: [{ id: 1, alive: true, body: [[x, 1]] }, { id: 2, alive: true, body: [[9, 9]] }], ...more });
		return [[at(1, 2), at(2, 3), 1], [at(2, 3), at(3, 4), 1], [at(2, 3), at(3, 4), 2],
			[at(2, 3), at(3, 4, { phase: "over", winners: [1] }), 1]].map(pair => cuesBetween(...pair)).join("|")`); cues != "|eat||eat,win" {
		t.Errorf("a move, a meal, a rival's meal and a winning meal sound as %q", cues)
	}
	page.ExpectNoComplaints()
}

func TestEveryLayoutHasEveryKeyAndQSparesASharedRound(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	ada := s.Join("otter", `"name":"ada","options":{"wrap":true,"countdown":0,"bots":0,"target":10000}`)
	page.goToRoom("otter")
	page.Press("KeyK", "t") // Dvorak
	page.Await(`document.activeElement.matches(".chat input")`)
	page.Press("Escape", "Escape")
	page.Press("Enter", "Enter")
	ada.Send(`{"type":"ready"}`)
	ada.AwaitPhase(protocol.PhasePlaying)
	page.AwaitPhase(protocol.PhasePlaying)
	page.Press("KeyQ", "q")
	dir, key := across(snakeNamed(ada.Frame, "web"))
	page.Press("Arrow"+key, "Arrow"+key)
	awaitHeading(ada, "web", dir)

	ada.Send(`{"type":"leave"}`)
	page.Await(`document.querySelector(".single") !== null`)
	page.Press("KeyQ", "a") // AZERTY
	page.AwaitText("Quick race")
	var list protocol.SaveList
	if s.As(webToken).GetJSON("/api/v1/saves", &list); len(list.Saves) != 1 {
		t.Errorf("the saves are %+v", list.Saves)
	}
}

// painter lets a script paint a scene of 20 by 20 cells, and read the result.
const painter = `
	const { Board } = await load("board/board.js");
	const { palette } = await load("board/looks.js");
	let scene;
	const board = new Board("", () => scene, new AbortController().signal);
	Object.assign(board.canvas.style, { width: "440px", height: "440px" });
	document.body.append(board.canvas);
	const frameWith = (parts) => ({ tick: 1, round: 1, mode: "", width: 20, height: 20, snakes: [], food: [], traps: [], hazards: [], walls: [], ...parts });
	const paint = async (frame, before = frame, progress = 1) => {
		scene = { before, frame, progress, you: 1, whole: true };
		board.wake(0);
		await new Promise(requestAnimationFrame);
		return board.canvas.getContext("2d").getImageData(0, 0, 440, 440).data;
	};`

func TestFoodStandsOutInEveryLookAndMotionCanBeReduced(t *testing.T) {
	t.Parallel()
	page := startPlayer(t, startServer(t).URL)
	// Of the pixels that a food changes, a good part must have a contrast of 3 to 1 with what was there.
	if faint := page.inPage(painter + `
		const linear = (c) => c <= 10 ? c / 3295 : ((c + 14) / 269) ** 2.4;
		const light = (p, i) => 0.2126 * linear(p[i]) + 0.7152 * linear(p[i + 1]) + 0.0722 * linear(p[i + 2]) + 0.05;
		const faint = [];
		for (const mode of Object.keys(palette.looks)) {
			const ground = await paint(frameWith({ mode }));
			for (const x of palette.board.assortedFood.keys()) {
				const fed = await paint(frameWith({ mode, food: [{ x, y: 3, size: 1 }] }));
				let clear = 0;
				for (let i = 0; i < 440 * 4 * 120; i += 4) clear += light(fed, i) >= 3 * light(ground, i);
				if (clear < 60) faint.push(mode + " " + x + ": " + clear);
			}
		}
		return faint.join()`); faint != "" {
		t.Errorf("too few pixels of a food stand out in %s", faint)
	}

	if same := page.inPage(painter + `
		palette.foods.gold = { color: "#ffd700", shape: "apple" };
		const pictures = [];
		for (const kind of [undefined, "unknown", "constructor", "gold"]) pictures.push(String(await paint(frameWith({ food: [{ x: 1, y: 1, size: 1, kind }] }))));
		return pictures.map(picture => picture === pictures[0]).join()`); same != "true,true,true,false" {
		t.Errorf("whether ordinary food, two unknown kinds and a known one look ordinary: %s", same)
	}

	for preference, want := range map[string]string{"reduce": "false", "no-preference": "true"} {
		page.Call("Emulation.setEmulatedMedia", fields{"features": []fields{{"name": "prefers-reduced-motion", "value": preference}}}, nil)
		moves := page.inPage(painter + `
			const entering = frameWith({ snakes: [{ id: 1, color: 0, dir: "up", body: [], entry: [[5, 5], [5, 6]] }] });
			const blinks = String(await paint(entering)) !== String(await paint(entering));
			const fed = frameWith({ food: [{ x: 1, y: 1, size: 1 }] });
			const grows = String(await paint(fed, frameWith({}), 0.3)) !== String(await paint(fed));
			document.body.append(Object.assign(document.createElement("p"), { className: "spinner" }));
			return [blinks, grows, document.body.lastChild.getAnimations().length > 0].join()`)
		if moves != strings.Join([]string{want, want, want}, ",") {
			t.Errorf("with %s, whether an entry blinks, food grows and a spinner turns: %s", preference, moves)
		}
	}
	page.ExpectNoComplaints()
}
