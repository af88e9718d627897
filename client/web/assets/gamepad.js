// Reads gamepads. A press goes to the screen that wants it, and otherwise works the menus.

/** @import { Dir } from "./protocol/frame.js" */
import { goBack, moveFocus, pressFocused, sendKey } from "./remote.js";
import { unlockSound } from "./sound.js";

/** @typedef {Dir | "confirm" | "back" | "why" | "start"} Press */

/** @type {Readonly<Record<number, Press | undefined>>} By their numbers in the standard layout. */
const BUTTONS = { 0: "confirm", 1: "back", 2: "why", 9: "start", 12: "up", 13: "down", 14: "left", 15: "right" };
/** A stick points once it is this far out, and until it is back inside the smaller circle. */
const STICK_OUT = 0.55;
const STICK_IN = 0.35;
/** On a diagonal a stick keeps its heading, until the other axis leads by this much. */
const STICK_BIAS = 1.3;
/** Not once for each screen refresh, which a slow phone may stretch to most of a tick. */
const POLL_MS = 8;

/** @type {((press: Press, newest: boolean) => boolean) | undefined} */
let screenHandler;

/**
 * Offers each press to a screen first.
 * @param {AbortSignal} signal
 * @param {(press: Press, newest: boolean) => boolean} handle newest says that it is from the last of the pads;
 *   returning false leaves the press to the menus
 */
export function onGamepad(signal, handle) {
  screenHandler = handle;
  signal.addEventListener("abort", () => {
    if (screenHandler === handle) screenHandler = undefined;
  });
}

/** Browsers raise no event for a press, so the pads are polled for as long as there are any. */
export function watchGamepads() {
  /** @type {Map<number, {presses: Set<Press>, stick?: Dir}>} */
  const held = new Map();
  let timer = 0;
  const poll = () => {
    clearTimeout(timer);
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    for (const { index, buttons, axes } of pads) {
      const before = held.get(index);
      const stick = stickHeading(axes, before?.stick);
      const down = buttons.map(({ pressed }, number) => (pressed ? BUTTONS[number] : undefined));
      const presses = new Set([...down, stick].filter((press) => press !== undefined));
      held.set(index, { presses, stick });
      // The press that makes a pad known to the page was only meant to wake it.
      for (const press of presses)
        if (before && !before.presses.has(press)) deliver(press, index === pads.at(-1)?.index);
    }
    if (pads.length > 0) timer = setTimeout(poll, POLL_MS);
  };
  addEventListener("gamepadconnected", poll);
  addEventListener("gamepaddisconnected", ({ gamepad }) => held.delete(gamepad.index));
  poll();
}

/**
 * @param {readonly number[]} axes
 * @param {Dir | undefined} last
 * @returns {Dir | undefined}
 */
function stickHeading([x = 0, y = 0], last) {
  if (Math.hypot(x, y) < (last ? STICK_IN : STICK_OUT)) return undefined;
  const [across, along] = [Math.abs(x), Math.abs(y)];
  if (Math.max(across, along) < STICK_BIAS * Math.min(across, along)) return last;
  return across > along ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up";
}

/**
 * @param {Press} press
 * @param {boolean} newest
 */
function deliver(press, newest) {
  unlockSound();
  if (screenHandler?.(press, newest)) return;
  if (press === "confirm") pressFocused();
  else if (press === "back" || press === "start") goBack();
  else if (press === "why") sendKey("x");
  else moveFocus(press);
}
