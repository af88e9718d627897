// In a game, Enter and Space are shown beside commands. A control that has just been used must not keep them.

const SHOWN_KEYS = ["Enter", " "];

/** Lasts as long as the page. */
export function keepShownKeysWorking() {
  let byPointer = false;
  /** @type {EventTarget | null} The list or box that the keyboard has changed, while it has the focus. */
  let changed = null;
  addEventListener("pointerdown", () => (byPointer = true), { capture: true });
  addEventListener("focusout", () => (changed = null));
  addEventListener("click", () => byPointer && release("a, button, summary"));
  addEventListener("change", ({ target }) => {
    if (byPointer) release("select, [type=checkbox]");
    else changed = target;
  });
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { target, key } = event;
    byPointer = false;
    if (target !== changed || !SHOWN_KEYS.includes(key)) return;
    const list = target instanceof HTMLSelectElement ? target : undefined;
    if (key === "Enter" && list?.form?.querySelector("button:enabled")) list.form.requestSubmit();
    else if ((list || key === "Enter") && release("select, [type=checkbox]")) passOn(event);
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { capture: true });
}

/**
 * Takes the focus from a control of a game's own screen, and reports whether it was on one.
 * @param {string} kinds a selector
 */
function release(kinds) {
  const control = document.activeElement;
  if (!(control instanceof HTMLElement) || !control.matches(`.game :is(${kinds}):not(dialog *, .why *)`)) return false;
  control.blur();
  return true;
}

/**
 * Hands the screen a key that was pressed in a control.
 * @param {KeyboardEvent} event
 */
export function passOn(event) {
  event.stopPropagation();
  dispatchEvent(new KeyboardEvent("keydown", event));
}
