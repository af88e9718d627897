// The screen of a room: puts its parts together, and hands keys to them.

/** @import { Session } from "../net/session.js" */
/** @import { Dir, Snake } from "../protocol/frame.js" */
import { Board } from "../board/board.js";
import { lookOf } from "../board/looks.js";
import { headingOnBoard } from "../board/view.js";
import { markZoom, unzoom, wakeLock } from "../device.js";
import { h, notify } from "../dom.js";
import { onGamepad } from "../gamepad.js";
import { onKeys, onSwipes } from "../input.js";
import { play } from "../sound.js";
import { explain, t } from "../text/text.js";
import { Briefing } from "./briefing.js";
import { SteeringButtons } from "./buttons.js";
import { Chat } from "./chat.js";
import { cuesBetween } from "./cues.js";
import { Departure } from "./departure.js";
import { Header } from "./header.js";
import { Lobby } from "./lobby.js";
import { Menu } from "./menu.js";
import { Overlay } from "./overlay.js";
import { pauser } from "./pauser.js";
import { People } from "./people.js";
import { Standings } from "./standings.js";
import { Why } from "./why.js";

/** Where the others have no name tags, the own snake keeps its tag for this long after it starts to move. */
const TAG_MS = 1200;

/**
 * @param {Session} session has its first frame
 * @param {boolean} solo
 * @param {AbortSignal} signal
 */
export function room(session, solo, signal) {
  let taggedUntil = 0;
  /** @param {Snake} snake */
  const tag = ({ id, name }) => {
    const { phase, snakes, mode } = session.frame;
    const { follow } = lookOf(mode);
    if (id !== session.joined.you) return phase !== "playing" || follow || !session.own ? name : "";
    return snakes.length > 1 && (follow || performance.now() < taggedUntil) ? t("game.you") : "";
  };
  const board = new Board(
    t("browser.board"),
    (now) => ({ ...session.timeline.scene(now, session.pilot, session.joined.you), tag }),
    signal,
  );
  const departure = new Departure(session, signal);
  const people = new People(session);
  const menu = new Menu(session, departure, people);
  const briefing = new Briefing(session, people);
  const why = new Why(session, signal);
  const buttons = new SteeringButtons((seen) => steer(seen));
  const header = new Header(session, solo, menu, buttons.toggle);
  const overlay = new Overlay(session, why);
  const lobby = new Lobby(session, solo, why, people);
  const standings = new Standings();
  const chat = new Chat(session, solo);
  const stage = h(
    "div",
    { className: "stage", tabIndex: -1, autofocus: true },
    board.canvas,
    briefing.warning,
    overlay.element,
    why.element,
  );
  const hint = h(
    "p",
    "hint",
    h("span", "keyboard", t("browser.key_hint")),
    h("span", "touch", t("browser.swipe_hint")),
  );
  const side = h("aside", "", briefing.element, standings.element, chat.element, hint, buttons.element);
  const dialogs = [menu, people, departure].map(({ dialog }) => dialog.element);
  const screen = h("section", "game", header.element, stage, lobby.element, side, ...dialogs);
  const covered = () => screen.querySelector("dialog[open]") !== null;
  const pauseIfUnseen = pauser(session, covered);

  const keepAwake = wakeLock(signal);
  let heard = session.frame;
  markZoom(screen, signal);

  const update = () => {
    const { frame, own, running } = session;
    if (frame.phase !== "playing" || !own?.alive) taggedUntil = Infinity;
    else taggedUntil = Math.min(taggedUntil, performance.now() + TAG_MS);
    if (screen.dataset.phase !== frame.phase) {
      screen.dataset.phase = frame.phase;
      screen.classList.toggle("running", running);
      // Space must pause the game, not press the button that started it.
      if (running && !covered() && !chat.typing) stage.focus({ preventScroll: true });
      if (running) scrollTo(0, 0);
      if (running) unzoom();
    }
    screen.classList.toggle("seated", own !== undefined && !own.benched);
    screen.classList.toggle("single", frame.snakes.length === 1);
    // A phone that dozes off in a lobby would leave the others waiting.
    keepAwake(!session.alone || (running && frame.phase !== "paused"));
    play(cuesBetween(heard, frame, session.joined.you));
    heard = frame;
    hint.hidden = !own || !running;
    pauseIfUnseen();
    for (const part of [why, header, overlay, lobby, chat, briefing, menu, people, departure]) part.update();
    standings.update(frame, session.joined.you);
    board.wake(Math.max(1200, frame.tick_ms));
  };
  session.on("change", update, { signal });
  // Any other error that answers no request is about a key, or is the reason for which the session ends.
  session.on("refused", (refusal) => refusal.code === "not_stored" && notify(explain(refusal)), { signal });
  screen.addEventListener("close", () => covered() || stage.focus({ preventScroll: true }), { capture: true });
  new MutationObserver(pauseIfUnseen).observe(screen, { subtree: true, attributeFilter: ["open"] });
  document.addEventListener("visibilitychange", pauseIfUnseen, { signal });
  update();

  /** @param {Dir} seen the direction on the screen */
  const steer = (seen) => {
    if (session.own?.alive) why.close();
    session.steer(headingOnBoard(session.frame, seen));
    board.wake();
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    " ": () => header.togglePause(),
    Enter: () => lobby.confirm(),
    Escape: () => (chat.element.matches(":focus-within") ? stage.focus() : why.open ? why.close() : menu.open()),
    "?": () => menu.open(),
    m: () => people.open(),
    // Q lies next to the steering keys, where a slip must not cost a round that is shared.
    q: () => (session.running && session.own && !session.alone) || menu.quit(),
    r: () => session.own?.death && lobby.confirm(),
    t: () => chat.focus(),
    v: () => header.toggleSound(),
    x: () => why.toggle(),
  };
  onSwipes(screen, (heading) => covered() || steer(heading));
  onKeys(signal, (key, heading, repeat, place) => {
    if (covered()) return false;
    // Dvorak's T lies among the steering keys, which have nothing to do between rounds.
    const steers = heading && (session.running || key !== "t");
    // A letter that a layout puts on a steering key can still be had at its place on QWERTY.
    const command = steers ? () => steer(heading) : (commands[key] ?? commands[place]);
    if (!repeat) command?.();
    return command !== undefined;
  });
  onGamepad(signal, (press) => {
    if (covered() || !session.running || !session.own || session.own.benched) return false;
    if (press === "start") menu.open();
    else if (press === "why") why.toggle();
    else if (press === "back") why.close();
    else if (press !== "confirm") steer(press);
    else if (session.frame.phase === "paused") header.togglePause();
    return true;
  });
  return screen;
}
