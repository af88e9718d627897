// Finds a page's controls as a person sees them. The browser tests put this into each page that they open.

globalThis.controls = {
  /** Those that can be used now: in the topmost dialog, if one is open. */
  all() {
    const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const kinds = "a[href], button, input, select, textarea, summary, [contenteditable], [role=button]";
    const handled = [...scope.querySelectorAll("*")].filter((e) => e.matches(kinds) || e.onclick);
    return handled.filter((e) => e.checkVisibility() && !e.matches(":disabled"));
  },

  /** A choice is called by its group and its own label, as in "Speed: Easy". */
  name(control) {
    const words = (e) => (e.querySelector("b") ?? e.querySelector("span") ?? e.firstChild ?? e).textContent.trim();
    const [label] = control.labels ?? [];
    if (control.type !== "radio") return control.ariaLabel ?? (label?.matches(".toggle") ? label.innerText : words(label ?? control));
    return `${control.closest("fieldset").firstChild.textContent}: ${(label.querySelector("b") ?? label).textContent}`;
  },

  named(wanted) {
    const calls = (e) => this.name(e) === wanted || (e.type === "radio" && this.name(e).endsWith(`: ${wanted}`));
    return this.all().find(calls);
  },

  /** What a control is counted as: its screen and its name, without the person or choice that this ends in. */
  kind(control) {
    const screen = ["dialog", ".viewer", ".game", ".home"].find((selector) => control.closest(selector));
    const name = control.closest(".row") ? `${control.innerText} in a row` : this.name(control).split(": ")[0];
    return `${screen ?? document.querySelector("h1").textContent}, ${name}`;
  },

  /** The middle of a control, unless something covers it or it is off the screen. */
  middle(control) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const point = { x: x + width / 2, y: y + height / 2 };
    return control.contains(document.elementFromPoint(point.x, point.y)) ? point : undefined;
  },

  /** Scrolls to a control and says where to click. Should it move meanwhile, the click is void and missed is set. */
  aim(control) {
    if (control && !this.middle(control)) control.scrollIntoView({ block: "center" });
    const point = control && this.middle(control);
    Object.assign(this, { aimed: point && control, missed: false });
    return JSON.stringify(point ?? null);
  },

  /** The key that brings the focus closer to a control. */
  keyTowards(control) {
    const focused = document.activeElement;
    if (focused === control) return "";
    const ahead = focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (focused.type === "radio" && focused.name === control.name) return ahead ? "ArrowRight" : "ArrowLeft";
    return ahead ? "Tab" : "Shift+Tab";
  },
};

addEventListener(
  "click",
  (event) => {
    const { aimed } = controls;
    controls.aimed = undefined;
    if (!aimed || !event.isTrusted || aimed.contains(event.target)) return;
    controls.missed = true;
    event.stopImmediatePropagation();
    event.preventDefault();
  },
  { capture: true },
);
