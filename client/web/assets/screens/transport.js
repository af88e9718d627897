// The buttons and keys that move through a replay.

/** @import { Playback } from "../board/playback.js" */
/** @import { Frame } from "../protocol/frame.js" */
/** @import { Replay } from "../protocol/replay.js" */
import { tickLength } from "../board/playback.js";
import { button, h, iconButton, say, select } from "../dom.js";
import { onKeys } from "../input.js";
import { go } from "../navigation.js";
import { UNNAMED } from "../room/plan.js";
import { minutes, t } from "../text/text.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const RUN_UP_MS = 1500;

/**
 * For how many frames before a crash it is shown, and for how many after it is named.
 * @param {Frame} frame
 */
export function runUp(frame) {
  return Math.ceil(RUN_UP_MS / tickLength(frame));
}

/**
 * How far into its round a frame is when it is played back, in milliseconds.
 * @param {Frame} frame
 */
function timeOf(frame) {
  const { tick, pace_tick = 0, pace_millis = 0, lockstep } = frame;
  return lockstep ? tick * tickLength(frame) : pace_millis + (tick - pace_tick) * tickLength(frame);
}

/** The menu that the replay was opened from. A game that it was opened from has been left. */
export function origin() {
  const from = history.state?.from;
  return from === UNNAMED ? "" : from || "#replays";
}

/**
 * @param {Replay} replay
 * @param {Playback} playback
 * @param {() => void} moved
 * @param {AbortSignal} signal
 */
export function transport(replay, playback, moved, signal) {
  const [first, last] = [replay.frame(0), replay.frame(replay.length - 1)];
  /** @type {(position: number, playing: boolean) => void} */
  const move = (position, playing) => {
    playback.seek(position);
    playback.playing = playing;
    moved();
  };
  const togglePlay = () => move(playback.ended ? 0 : playback.position, !playback.playing);
  /** @param {number} by */
  const step = (by) => move(playback.position + by, false);
  const nextCrash = () => {
    // Playing shows the run-up; a paused viewer is taken to the crash itself.
    /** @param {number} crash */
    const landing = (crash) => crash - (playback.playing ? runUp(replay.frame(crash)) : 0);
    const ahead = replay.crashes.find((crash) => crash > playback.position && landing(crash) > playback.position);
    const crash = ahead ?? replay.crashes[0];
    if (crash !== undefined) move(landing(crash), playback.playing);
  };
  /** @param {number} speed */
  const setSpeed = (speed = playback.speed) => {
    playback.speed = speed;
    pace.value = String(speed);
  };
  /** @param {number} by */
  const shiftSpeed = (by) => setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + by]);

  const pace = select(
    SPEEDS.map((speed) => [String(speed), `${speed}×`]),
    "1",
    (speed) => setSpeed(Number(speed)),
  );
  pace.ariaLabel = t("setup.speed");
  const slider = h("input", {
    type: "range",
    max: String(replay.length - 1),
    value: "0",
    ariaLabel: t("replay.position"),
  });
  slider.oninput = () => move(slider.valueAsNumber, playback.playing);
  const playButton = iconButton("pause", t("keys.pause"), togglePlay);
  const time = h("span", "time");
  const crashButton = button(t("replay.next_crash"), nextCrash, { key: "N" });
  crashButton.disabled = replay.crashes.length === 0;

  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    " ": togglePlay,
    left: () => step(-1),
    right: () => step(1),
    up: () => shiftSpeed(1),
    down: () => shiftSpeed(-1),
    ",": () => step(-1),
    ".": () => step(1),
    n: nextCrash,
    Home: () => move(0, playback.playing),
    End: () => move(replay.length, false),
    Escape: () => go(origin()),
  };
  onKeys(signal, (key, heading) => {
    const command = commands[heading ?? key];
    command?.();
    return command !== undefined;
  });

  /** @param {Frame} frame */
  const elapsed = (frame) => timePlayed(timeOf(frame) - timeOf(first));
  const steps = [
    iconButton("earlier", t("replay.step_back"), () => step(-1)),
    iconButton("later", t("replay.step_on"), () => step(1)),
  ];
  return {
    element: h("div", "transport", steps[0], playButton, steps[1], slider, time, pace, crashButton),
    /** @param {Frame} frame */
    update(frame) {
      slider.valueAsNumber = playback.position;
      say(time, `${elapsed(frame)} / ${elapsed(last)}`);
      const [icon, label] = playback.playing ? ["pause", t("keys.pause")] : ["play", t("replay.play")];
      if (playButton.title !== label)
        Object.assign(playButton, { className: `icon ${icon}`, ariaLabel: label, title: label });
    },
  };
}

/**
 * Time that has passed is rounded down, as in the terminal and in a GIF.
 * @param {number} milliseconds
 */
export function timePlayed(milliseconds) {
  return minutes(milliseconds - (milliseconds % 1000));
}
