// The screen of a room: puts its parts together, and hands keys to them.

/** @import { Run } from "../course/run.js" */
/** @import { Dir } from "../protocol/frame.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Station } from "./station.js" */
import { Board } from "../board/board.js";
import { headingOnBoard } from "../board/view.js";
import { isUpright, markZoom, unzoom, wakeLock } from "../device.js";
import { h, notify, say, styleSheet } from "../dom.js";
import { onGamepad } from "../gamepad.js";
import { onKeys, onSwipes } from "../input.js";
import { play } from "../sound.js";
import { explain, t } from "../text/text.js";
import { part } from "./actions.js";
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
import { LiveScene } from "./scene.js";
import { Standings } from "./standings.js";
import { Why } from "./why.js";

/** The second player's keys, by their places on QWERTY. */
const SECOND_KEYS = ["w", "a", "s", "d"];

/**
 * @param {Station} station its first session has its first frame
 * @param {boolean} solo
 * @param {AbortSignal} signal
 */
export function room(station, solo, signal) {
  const session = station.first;
  const scene = new LiveScene(station);
  /** @type {Run | undefined} */
  let run;
  /** @param {number} now */
  const sceneAt = (now) => run?.haunt(scene.at(now)) ?? scene.at(now);
  const board = new Board(t("browser.board"), (now) => (station.pad ? undefined : sceneAt(now)), signal);
  const departure = new Departure(session, signal);
  const people = new People(session);
  const menu = new Menu(station, departure, people);
  const briefing = new Briefing(session, people);
  const why = new Why(session, signal);
  const buttons = new SteeringButtons((seen) => steer(seen));
  const header = new Header(station, solo, menu, buttons.toggle);
  const overlay = new Overlay(station, why);
  const lobby = new Lobby(station, solo, why, people);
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
  const keyHint = h("span", "keyboard");
  const hint = h("p", "hint", keyHint, h("span", "touch", t("browser.swipe_hint")));
  const side = h("aside", "", briefing.element, standings.element, chat.element, hint, buttons.element);
  const dialogs = [menu, people, departure].map(({ dialog }) => dialog.element);
  const screen = h("section", "game", header.element, stage, lobby.element, side, ...dialogs);
  const covered = () => screen.querySelector("dialog[open]") !== null;
  const pauseIfUnseen = pauser(session, covered);

  const keepAwake = wakeLock(signal);
  let heard = session.frame;
  /** @type {Controller | undefined} */
  let controller;
  const addController = part(
    () => Promise.all([import("./controller.js"), styleSheet("room/controller.css")]),
    ([{ Controller }]) => {
      controller = new Controller(station, (heading) => covered() || steer(heading));
      stage.before(controller.card);
      stage.prepend(controller.wheel);
      update();
    },
  );
  const addRun = part(
    () => Promise.all([import("../course/run.js"), styleSheet("course/course.css")]),
    ([{ Run }]) => {
      run = new Run(session, update, signal);
      header.figures.prepend(run.meter);
      header.figures.after(run.giveUp);
      briefing.element.after(run.legend);
      lobby.element.prepend(run.result);
      lobby.listPlace.before(run.table);
      update();
    },
  );

  /** On a narrow screen the list stands with the result, and not below all the rest. */
  const placeStandings = () => {
    const inLobby = !session.running && (isUpright() || station.pad);
    if (inLobby === (standings.element.parentElement === lobby.listPlace)) return;
    if (inLobby) lobby.listPlace.append(standings.element);
    else briefing.element.after(standings.element);
  };
  addEventListener("resize", placeStandings, { signal });
  markZoom(screen, signal);

  const update = () => {
    const { frame, own, running } = session;
    if (station.pad) addController();
    if (frame.day) addRun();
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
    screen.classList.toggle("controller", station.pad);
    // A phone that dozes off in a lobby would leave the others waiting.
    keepAwake(!session.alone || station.pad || (running && frame.phase !== "paused"));
    const cues = new Set(station.ids.flatMap((id) => cuesBetween(heard, frame, id)));
    if (cues.has("win")) cues.delete("finish");
    play([...cues]);
    controller?.update(cues);
    heard = frame;
    hint.hidden = !own || !running;
    say(keyHint, whoseKeys(station));
    pauseIfUnseen();
    for (const each of [scene, why, header, overlay, lobby, chat, briefing, menu, people, departure]) each.update();
    run?.update();
    screen.classList.toggle("course", !!run && !!frame.day && (running || !!own));
    placeStandings();
    standings.update(frame, ...station.ids);
    board.wake(Math.max(1200, frame.tick_ms));
  };
  station.addEventListener("change", update, { signal });
  // Any other error that answers no request is about a key, or is the reason for which the session ends.
  session.on("refused", (refusal) => refusal.code === "not_stored" && notify(explain(refusal)), { signal });
  screen.addEventListener("close", () => covered() || stage.focus({ preventScroll: true }), { capture: true });
  new MutationObserver(pauseIfUnseen).observe(screen, { subtree: true, attributeFilter: ["open"] });
  document.addEventListener("visibilitychange", pauseIfUnseen, { signal });
  update();

  /**
   * @param {Dir} seen the direction on the screen
   * @param {boolean} [bySecond] it is the second player's, if there is one
   */
  const steer = (seen, bySecond) => {
    const player = (bySecond && station.second) || session;
    if (player.own?.alive) why.close();
    // The big screen never turns its board.
    if (station.pad) player.steerUntagged(seen);
    else player.steer(headingOnBoard(session.frame, seen));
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
    const command = steers ? () => steer(heading, SECOND_KEYS.includes(place)) : (commands[key] ?? commands[place]);
    if (!repeat) command?.();
    return command !== undefined;
  });
  onGamepad(signal, (press, newest) => {
    if (covered() || !session.running || !station.sessions.some(({ own }) => own && !own.benched)) return false;
    if (press === "start") menu.open();
    else if (press === "why") why.toggle();
    else if (press === "back") why.close();
    else if (press !== "confirm") steer(press, newest);
    else if (session.frame.phase === "paused") header.togglePause();
    return true;
  });
  return screen;
}

/** @param {Station} station */
function whoseKeys({ sessions }) {
  const [first = "", second] = sessions.map(({ own }) => own?.name);
  return second ? t("second.key_hint", { first, second }) : t("browser.key_hint");
}
