// The menu over a room: leaving and saving, the keys, the invitation and the host's lock.

/** @import { Session } from "../net/session.js" */
import { button, fill, h, notify } from "../dom.js";
import { go } from "../navigation.js";
import { keyList } from "../screens/preferences.js";
import { t } from "../text/text.js";
import { lockToggle } from "./host.js";
import { invitation } from "./invitation.js";

export class Menu {
  element = h("dialog", { className: "card", ariaLabel: t("game.menu") });
  #session;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    // The page saves only in order to leave. A refusal leaves the game paused, and says why.
    const leaveSaved = () => {
      notify(t("saves.saved"));
      this.#leave();
    };
    session.on("saved", leaveSaved, { signal });
    this.element.onclick = ({ target }) => target === this.element && this.element.close();
  }

  open() {
    const session = this.#session;
    if (this.#canSave) session.send({ type: "pause", paused: true });
    const actions = h(
      "div",
      "actions",
      button(t("game.back"), () => this.element.close(), { className: "primary", key: "Esc" }),
      this.#canSave && button(t("keys.save_and_leave"), () => this.quit()),
      button(t("game.leave"), () => this.#leave()),
    );
    const lock = session.frame.host === session.joined.you && lockToggle(session).element;
    const guests = [h("h2", "", t("invite.title")), invitation(session.joined), lock];
    fill(this.element, h("div", "", actions, ...guests, h("div", "keyboard", h("h2", "", t("keys.title")), keyList())));
    this.element.showModal();
  }

  /** Saves and leaves when alone, and asks first where others would be left behind. */
  quit() {
    const session = this.#session;
    if (this.#canSave) {
      this.element.close();
      session.send({ type: "pause", paused: true });
      session.send({ type: "save" });
    } else if (session.own && (session.running || !session.alone)) this.open();
    else this.#leave();
  }

  get #canSave() {
    const { connected, running, alone, own } = this.#session;
    return connected && running && alone && !own?.benched;
  }

  #leave() {
    this.#session.close();
    go("");
  }
}
