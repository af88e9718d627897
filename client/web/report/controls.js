// The buttons and keys that move through a game, tick by tick.

/** @import { Playback } from "../assets/board/playback.js" */
import { h, iconButton, say, select } from "../assets/dom.js";
import { onKeys } from "../assets/input.js";
import { t } from "../assets/text/catalogue.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** Browsers allow a page only so many changes of address in a second. */
const SETTLE_MS = 400;

/**
 * @param {Playback} playback
 * @param {number} last the last tick
 * @param {{moved: () => void, settled: () => void}} tell settled comes once the viewer has stopped moving
 * @param {AbortSignal} signal
 */
export function controls(playback, last, { moved, settled }, signal) {
  let settling = 0;
  signal.addEventListener("abort", () => clearTimeout(settling));
  /** @param {number} tick */
  const seek = (tick, playing = false) => {
    playback.seek(tick);
    playback.playing = playing;
    moved();
    clearTimeout(settling);
    settling = setTimeout(settled, SETTLE_MS);
  };
  const back = () => seek(playback.position - 1);
  const on = () => seek(playback.position + 1);
  const togglePlay = () => seek(playback.ended ? 0 : playback.position, !playback.playing);

  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    " ": togglePlay,
    left: back,
    up: back,
    right: on,
    down: on,
    Home: () => seek(0),
    End: () => seek(last),
  };
  onKeys(signal, (key, heading) => {
    const command = commands[heading ?? key];
    command?.();
    return command !== undefined;
  });

  const play = iconButton("play", t("replay.play"), togglePlay);
  const slider = h("input", { type: "range", max: String(last), ariaLabel: t("replay.position") });
  slider.oninput = () => seek(slider.valueAsNumber);
  const counter = h("output", "number");
  const speeds = SPEEDS.map((speed) => /** @type {[string, string]} */ ([String(speed), `${speed}×`]));
  const pace = select(speeds, "1", (speed) => Object.assign(playback, { speed: Number(speed) }));
  pace.ariaLabel = t("setup.speed");
  const steps = [iconButton("earlier", t("replay.step_back"), back), iconButton("later", t("replay.step_on"), on)];
  return {
    element: h("div", "controls", steps[0], play, steps[1], slider, counter, pace),
    seek,
    update() {
      slider.valueAsNumber = playback.position;
      counter.ariaLive = playback.playing ? "off" : "polite";
      say(counter, t("report.tick_of", { tick: playback.position, last }));
      const [icon, label] = playback.playing ? ["pause", t("keys.pause")] : ["play", t("replay.play")];
      if (play.title !== label) Object.assign(play, { className: `icon ${icon}`, ariaLabel: label, title: label });
    },
  };
}
