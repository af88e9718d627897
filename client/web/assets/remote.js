// Works any screen's own controls as a remote control does: move the focus, press, go back.

/** @import { Dir } from "./protocol/frame.js" */

const CONTROLS = "a[href], button:enabled, input:enabled, select:enabled, summary";

/**
 * Left and right change a list, a group of choices or a slider. Otherwise the focus moves, in the order of Tab.
 * @param {Dir} heading
 */
export function moveFocus(heading) {
  const by = heading === "down" || heading === "right" ? 1 : -1;
  const focused = document.activeElement ?? document.body;
  markFocus();
  if ((heading === "left" || heading === "right") && adjust(focused, by)) return;

  const controls = [...(topDialog() ?? document).querySelectorAll(CONTROLS)].filter(isTabStop);
  if (by < 0) controls.reverse();
  const side = by > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const ahead = controls.filter((control) => focused.compareDocumentPosition(control) & side);
  // Only trying tells whether a control is hidden, inert or folded away.
  for (const control of /** @type {HTMLElement[]} */ ([...ahead, ...controls])) {
    control.focus();
    if (document.activeElement === control) return;
  }
}

export function pressFocused() {
  const focused = document.activeElement;
  markFocus();
  if (focused instanceof HTMLSelectElement) adjust(focused, 1);
  else if (focused instanceof HTMLInputElement && focused.type !== "checkbox") focused.form?.requestSubmit();
  else if (focused instanceof HTMLElement && focused.matches(CONTROLS)) focused.click();
  else sendKey("Enter");
}

export function goBack() {
  const dialog = topDialog();
  if (!dialog) sendKey("Escape");
  else if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
}

/** @param {string} key goes to the screen's shortcuts */
export function sendKey(key) {
  (topDialog() ?? document.body).dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

function topDialog() {
  return document.activeElement?.closest("dialog") ?? [...document.querySelectorAll("dialog")].findLast((d) => d.open);
}

/**
 * A group of choices is one stop.
 * @param {Element} control
 */
function isTabStop(control) {
  return !control.matches("[type=radio]:not(:checked), [tabindex='-1']");
}

/**
 * @param {Element} control
 * @param {1 | -1} by
 * @returns {boolean} whether it is a control that has a value to change
 */
function adjust(control, by) {
  /** @type {(index: number, count: number) => number} */
  const next = (index, count) => (index + by + count) % count;
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = next(control.selectedIndex, control.length);
  } else if (control instanceof HTMLInputElement && control.type === "radio") {
    const group = [...document.getElementsByName(control.name)].filter((choice) => choice.matches(":enabled"));
    const chosen = group[next(group.indexOf(control), group.length)];
    chosen.focus();
    chosen.click();
    return true;
  } else if (control instanceof HTMLInputElement && (control.type === "range" || control.type === "number")) {
    control.stepUp(by);
  } else return false;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** A browser shows the focus only after a key, and doesn't count a gamepad's buttons as keys. */
function markFocus() {
  const { classList } = document.documentElement;
  if (classList.contains("remote")) return;
  classList.add("remote");
  addEventListener("pointerdown", () => classList.remove("remote"), { once: true });
}
