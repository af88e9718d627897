// Cards that open over a screen, and keep its keys while they are open.

/** @import { Child } from "./dom.js" */
import { button, fill, h, refiller } from "./dom.js";
import { t } from "./text/text.js";

/** The second half of a double click must not answer what the first half asked. */
const SETTLE_MS = 400;

export class Dialog {
  #content = h("div");
  #refill = refiller(this.#content);

  /** @param {string} label */
  constructor(label) {
    this.element = h("dialog", { className: "card", ariaLabel: label }, this.#content);
    // The content fills the dialog, so only the backdrop is its own to be clicked.
    this.element.addEventListener("click", ({ target }) => {
      if (target === this.element && !this.#content.classList.contains("settling")) this.close();
    });
  }

  get isOpen() {
    return this.element.open;
  }

  /** @param {...Child} content replaces what it shows, if there is any */
  open(...content) {
    if (content.length > 0) fill(this.#content, ...content);
    if (this.isOpen) return this.element.querySelector("button")?.focus();
    this.#content.classList.add("settling");
    setTimeout(() => this.#content.classList.remove("settling"), SETTLE_MS);
    return this.element.showModal();
  }

  /** @type {ReturnType<typeof refiller>} */
  refill(dependencies, build) {
    this.#refill(dependencies, build);
  }

  close() {
    this.element.close();
  }
}

/**
 * A dialog over the present screen, which is gone once it closes.
 * @param {string} label
 */
export function passingDialog(label) {
  const dialog = new Dialog(label);
  document.querySelector("#screen > *")?.append(dialog.element);
  dialog.element.addEventListener("close", () => dialog.element.remove());
  return dialog;
}

/**
 * Asks before something that is hard to undo. The focus starts on No.
 * @param {string} question
 * @param {string} yes
 * @param {() => void} act
 */
export function ask(question, yes, act) {
  const dialog = passingDialog(question);
  const agree = () => {
    dialog.close();
    act();
  };
  const no = button(t("common.no"), () => dialog.close(), { key: "Esc" });
  dialog.open(h("p", "question", question), h("div", "actions", no, button(yes, agree, { className: "primary" })));
}
