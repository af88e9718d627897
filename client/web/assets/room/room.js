// The screen of a room: puts its parts together, and hands keys to them.

/** @import { Session } from "../net/session.js" */
/** @import { Dir, Snake } from "../protocol/frame.js" */
import { Board } from "../board/board.js";
import { lookOf } from "../board/looks.js";
import { h, notify } from "../dom.js";
import { onKeys, onSwipes } from "../input.js";
import { explain, t } from "../text/text.js";
import { Chat } from "./chat.js";
import { Header } from "./header.js";
import { Lobby } from "./lobby.js";
import { Menu } from "./menu.js";
import { Overlay } from "./overlay.js";
import { Standings } from "./standings.js";
import { Why } from "./why.js";

/** The own snake keeps its name tag for this long after it starts to move. */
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
    if (id === session.joined.you) return performance.now() < taggedUntil && snakes.length > 1 ? t("game.you") : "";
    return phase !== "playing" || lookOf(mode).follow || !session.own ? name : "";
  };
  const board = new Board(
    t("browser.board"),
    (now) => ({ ...session.timeline.scene(now, session.pilot, session.joined.you), tag }),
    signal,
  );
  const menu = new Menu(session, signal);
  const why = new Why(session, signal);
  const header = new Header(session, solo, menu);
  const overlay = new Overlay(session, why);
  const lobby = new Lobby(session, solo, why, signal);
  const standings = new Standings(session.joined.you, (id) => session.send({ type: "kick", id }));
  const chat = new Chat(session, solo);
  const stage = h(
    "div",
    { className: "stage", tabIndex: -1, autofocus: true },
    board.canvas,
    overlay.element,
    why.element,
  );
  const hint = h(
    "p",
    "hint",
    h("span", "keyboard", t("browser.key_hint")),
    h("span", "touch", t("browser.swipe_hint")),
  );
  const side = h("aside", "", standings.element, chat.element, hint);
  const screen = h("section", "game", header.element, stage, lobby.element, side, menu.element);

  const update = () => {
    const { frame, own, running } = session;
    if (frame.phase !== "playing" || !own?.alive) taggedUntil = Infinity;
    else taggedUntil = Math.min(taggedUntil, performance.now() + TAG_MS);
    if (screen.dataset.phase !== frame.phase) {
      screen.dataset.phase = frame.phase;
      screen.classList.toggle("running", running);
      // Space must pause the game, not press the button that started it.
      if (running && !menu.element.open) stage.focus({ preventScroll: true });
      if (running) scrollTo(0, 0);
    }
    screen.style.setProperty(
      "--shape",
      lookOf(frame.mode).follow ? "4 / 5" : `${frame.width + 2} / ${frame.height + 2}`,
    );
    hint.hidden = !own || !running;
    for (const part of [why, header, overlay, lobby, chat]) part.update();
    standings.update(frame);
    board.wake(Math.max(1200, frame.tick_ms));
  };
  session.on("change", update, { signal });
  session.on("refused", (refusal) => notify(explain(refusal)), { signal });
  menu.element.addEventListener("close", () => stage.focus({ preventScroll: true }));
  update();

  /** @param {Dir} heading */
  const steer = (heading) => {
    if (session.own?.alive) why.close();
    session.steer(heading);
    board.wake();
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    " ": () => header.togglePause(),
    Enter: () => lobby.confirm(),
    Escape: () => (chat.element.matches(":focus-within") ? stage.focus() : why.open ? why.close() : menu.open()),
    "?": () => menu.open(),
    q: () => menu.quit(),
    t: () => chat.focus(),
    x: () => why.toggle(),
  };
  onSwipes(screen, (heading) => menu.element.open || steer(heading));
  onKeys(signal, (key, heading, repeat) => {
    const command = heading ? () => steer(heading) : commands[key];
    if (!repeat) command?.();
    return command !== undefined;
  });
  const pauseUnseen = () => {
    if (document.hidden && session.alone && session.running) session.send({ type: "pause", paused: true });
  };
  document.addEventListener("visibilitychange", pauseUnseen, { signal });
  return screen;
}
