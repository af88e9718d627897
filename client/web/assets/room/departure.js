// Leaving a room. By any way out, a game played alone is saved first, or else the player is asked.

/** @import { Refusal } from "../net/refusal.js" */
/** @import { Session } from "../net/session.js" */
import { Dialog } from "../dialog.js";
import { button, h, notify, tabLink } from "../dom.js";
import { go, guardScreen } from "../navigation.js";
import { get } from "../net/api.js";
import { explain, t } from "../text/text.js";
import { needsSaving } from "./actions.js";

const MAX_SAVES = 100;

export class Departure {
  dialog = new Dialog(t("keys.save_and_leave"));
  #session;
  /** @type {((leave: boolean) => void)[]} Those who wait to hear whether the player leaves. */
  #waiting = [];
  #saveOnReturn = false;
  #attempts = 0;
  #countedInRound = 0;
  #savesAreFull = false;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    // Going back from a game that has not begun leaves no save behind.
    guardScreen(async () => session.frame.tick === 0 || this.#mayLeave(), signal);
    this.dialog.element.addEventListener("close", () => this.dialog.isOpen || this.#decide(false));
    signal.addEventListener("abort", () => this.#decide(false));
    addEventListener("beforeunload", (event) => this.#rescueIsInDoubt && event.preventDefault(), { signal });
  }

  update() {
    const { connected, frame } = this.#session;
    if (this.#saveOnReturn && connected) this.#save();
    if (needsSaving(this.#session) && this.#countedInRound !== frame.round) {
      this.#countedInRound = frame.round;
      this.#countSaves();
    }
  }

  /** Goes to the main menu, saving on the way what can be saved. */
  async leave() {
    if (await this.#mayLeave()) go("");
  }

  /** Goes to the main menu at once. */
  discard() {
    this.#session.close();
    go("");
  }

  /** The server saves the game of a tab that closes. Where it could not, the browser asks first. */
  get #rescueIsInDoubt() {
    const { connected, frame } = this.#session;
    return needsSaving(this.#session) && frame.tick > 0 && (!connected || frame.storage_down || this.#savesAreFull);
  }

  async #countSaves() {
    const list = await get("saves").catch(() => undefined);
    this.#savesAreFull = !list || list.saves.length >= MAX_SAVES;
  }

  /** @returns {Promise<boolean>} */
  async #mayLeave() {
    if (this.#session.closed || !needsSaving(this.#session)) return true;
    return new Promise((resolve) => {
      if (this.#waiting.push(resolve) === 1) this.#save();
    });
  }

  async #save() {
    const session = this.#session;
    const attempt = ++this.#attempts;
    this.#saveOnReturn = !session.connected;
    this.#show(session.connected ? t("saves.saving") : t("saves.awaiting_server"));
    if (!session.connected) return;
    try {
      await session.request({ type: "save" });
      if (attempt !== this.#attempts) return;
      notify(t("saves.saved"));
      this.#decide(true);
    } catch (error) {
      if (attempt === this.#attempts) this.#saveFailed(/** @type {Refusal} */ (error));
    }
  }

  /** @param {Refusal} refusal */
  #saveFailed(refusal) {
    if (!this.#session.connected) return this.#save();
    const full = refusal.code === "too_many_saves";
    const saves = tabLink("#continue", t("saves.manage"));
    const again = button(t("common.try_again"), () => this.#save());
    const passing = refusal.temporary || refusal.code === "save_failed";
    return this.#show(explain(refusal), ...(full ? [saves, again] : passing ? [again] : []));
  }

  /**
   * @param {string} message
   * @param {...HTMLElement} remedies
   */
  #show(message, ...remedies) {
    const stay = button(t("game.back"), () => this.#decide(false), { className: "primary", key: "Esc" });
    const leave = button(t("saves.leave_unsaved"), () => this.#decide(true));
    const words = h("p", { className: "question", role: "alert" }, message);
    this.dialog.open(words, h("div", "actions", stay, ...remedies, leave));
  }

  /** @param {boolean} leave */
  #decide(leave) {
    this.#attempts++;
    this.#saveOnReturn = false;
    this.dialog.close();
    if (leave) this.#session.close();
    for (const resolve of this.#waiting.splice(0)) resolve(leave);
  }
}
