// Turns keys and swipes into headings and commands.

/** @import { Dir } from "./protocol/frame.js" */

/** @type {Readonly<Record<string, Dir | undefined>>} By position, so that WASD is the same four keys on any layout. */
const HEADINGS = {
  ArrowUp: "up",
  ArrowLeft: "left",
  ArrowDown: "down",
  ArrowRight: "right",
  KeyW: "up",
  KeyA: "left",
  KeyS: "down",
  KeyD: "right",
  KeyK: "up",
  KeyH: "left",
  KeyJ: "down",
  KeyL: "right",
};

const SWIPE_PIXELS = 18;
/** A diagonal stroke says nothing until one axis leads by this much. */
const SWIPE_BIAS = 1.3;

/**
 * Offers each key that is not meant for the browser or for the focused control.
 * @param {AbortSignal} signal
 * @param {(key: string, heading: Dir | undefined, repeat: boolean, place: string) => unknown} handle
 *   key is a lower-case letter, a digit or a name such as "Enter", and place is the letter that QWERTY has there;
 *   returning false leaves the key to the browser
 */
export function onKeys(signal, handle) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || belongsToControl(event)) return;
    const { key, code, repeat } = event;
    if (handle(nameOf(key, code), HEADINGS[code], repeat, placeOf(code)) !== false) event.preventDefault();
  };
  addEventListener("keydown", listener, { signal });
}

/** @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog[open]")) return true;
  if (target.matches("input[type=range]")) return key.startsWith("Arrow");
  if (target.matches("input, select")) return key !== "Escape";
  return target.matches("a, button, summary") && (key === "Enter" || key === " ");
}

/**
 * A command is the letter printed on its key. Layouts without Latin letters or plain digits go by position.
 * @param {string} key
 * @param {string} code
 */
function nameOf(key, code) {
  return /^[a-z?]$/i.test(key) ? key.toLowerCase() : placeOf(code) || key;
}

/** @param {string} code */
function placeOf(code) {
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? "";
}

/**
 * A finger steers as soon as it has moved, and again each time it changes course without lifting.
 * @param {HTMLElement} surface
 * @param {(heading: Dir) => void} steer
 * @param {number} pixels how far it must move
 */
export function onSwipes(surface, steer, pixels = SWIPE_PIXELS) {
  /** @type {Map<number, {x: number, y: number, heading?: Dir}>} */
  const fingers = new Map();
  surface.addEventListener("pointerdown", ({ pointerId, pointerType, x, y }) => {
    if (pointerType !== "mouse") fingers.set(pointerId, { x, y });
  });
  surface.addEventListener("pointermove", ({ pointerId, x, y }) => {
    const from = fingers.get(pointerId);
    if (!from) return;
    const [across, along] = [Math.abs(x - from.x), Math.abs(y - from.y)];
    if (Math.max(across, along) < Math.max(pixels, SWIPE_BIAS * Math.min(across, along))) return;
    const heading = across > along ? (x > from.x ? "right" : "left") : y > from.y ? "down" : "up";
    fingers.set(pointerId, { x, y, heading });
    if (heading !== from.heading) steer(heading);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    surface.addEventListener(end, ({ pointerId }) => fingers.delete(pointerId));
  }
}
