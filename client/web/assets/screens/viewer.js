// The replay viewer.

import { Board } from "../board/board.js";
import { Playback } from "../board/playback.js";
import { h, say } from "../dom.js";
import { addressOf, replayPath } from "../navigation.js";
import { request } from "../net/api.js";
/** @import { Frame } from "../protocol/frame.js" */
import { crashesBetween } from "../protocol/frame.js";
import { Replay } from "../protocol/replay.js";
import { copyButton } from "../room/invitation.js";
import { legend } from "../room/legend.js";
import { Pace } from "../room/pace.js";
import { Standings } from "../room/standings.js";
import { goalLine } from "../text/goal.js";
import { crashLine, gameTitle, outcome, t } from "../text/text.js";
import { backLink, heading } from "./page.js";
import { origin, runUp, transport } from "./transport.js";

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function storedReplay(id, signal) {
  const response = await request("GET", `replays/${encodeURIComponent(id)}`);
  return viewer(await Replay.read(await response.blob()), id, signal);
}

/**
 * @param {Replay} replay
 * @param {string} id empty for a file of the viewer's own
 * @param {AbortSignal} signal
 */
export function viewer(replay, id, signal) {
  const first = replay.frame(0);
  const playback = new Playback(replay);
  const standings = new Standings();
  const pace = new Pace();
  const length = h("p", "goal");
  const banner = h("p", { className: "banner", role: "status" });
  /** @param {number} now */
  const sceneAt = (now) => {
    const scene = playback.scene(now);
    standings.update(scene.frame, 0);
    pace.update(scene.frame);
    say(banner, caption(replay, playback.position, scene.frame));
    const [only, other] = scene.frame.snakes;
    say(length, only?.alive && !other ? t("legend.length", { count: only.body.length }) : "");
    controls.update(scene.frame);
    if (playback.playing) board.wake();
    return {
      ...scene,
      tag: scene.frame.snakes.length > 1 ? (/** @type {{name: string}} */ { name }) => name : undefined,
    };
  };
  const board = new Board(t("browser.board"), sceneAt, signal);
  const controls = transport(replay, playback, () => board.wake(), signal);

  const sharing = id !== "" && [
    copyButton(t("browser.copy_link"), addressOf(replayPath(id))),
    h("a", { className: "button", href: addressOf(`api/v1/replays/${encodeURIComponent(id)}`) }, t("replay.download")),
  ];
  const screen = h(
    "section",
    "game viewer",
    h(
      "header",
      "",
      backLink(origin()),
      h("div", "words", heading(gameTitle(first)), h("small", "", t("replay.title"))),
    ),
    h("div", "stage", board.canvas, banner),
    controls.element,
    h(
      "aside",
      "",
      replay.cutOff && h("p", "card warning", t("replay.cut_off")),
      h("p", "goal", goalLine(first.goal, first.teams)),
      first.goal?.bonuses && h("div", "reminder", legend(first.goal)),
      standings.element,
      length,
      pace.element,
      sharing && h("div", "actions", ...sharing),
    ),
  );
  return screen;
}

/**
 * The result at the end, and before that the latest crash.
 * @param {Replay} replay
 * @param {number} position
 * @param {Frame} frame
 */
function caption(replay, position, frame) {
  if (position === replay.length - 1 && replay.cutOff) return t("replay.cut_off");
  if (frame.winners.length > 0) return outcome(frame);
  const crash = replay.crashes.findLast((crash) => crash <= position);
  if (crash === undefined || position - crash > runUp(frame)) return "";
  const then = replay.frame(crash);
  return crashLine(then, crashesBetween(replay.frame(crash - 1), then)[0], 0);
}
