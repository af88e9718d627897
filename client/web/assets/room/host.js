// The settings that only a room's host can change.

/** @import { ModeInfo } from "../net/api.js" */
/** @import { Session } from "../net/session.js" */
import { field, fill, h, say, select, toggle } from "../dom.js";
import { get } from "../net/api.js";
import { modeRules } from "../text/goal.js";
import { named, speeds, t } from "../text/text.js";
import { isHost, perform } from "./actions.js";

/** Mode and speed, which change only on Apply, and the lock. */
export class HostControls {
  #session;
  /** @type {ModeInfo[]} */
  #modes = [];
  #mode = select([], "", () => this.update());
  #speed = select(speeds(), "", () => this.update());
  #apply = h("button", "", t("host.apply"));
  #note = h("p", "note");
  #lock = h("input", { name: "lock" });
  #locking = false;
  /** The room's setup when the lists were last set to it. */
  #shown = "";

  /**
   * @param {Session} session
   * @param {boolean} lockable
   */
  constructor(session, lockable) {
    this.#session = session;
    const lists = h("div", "fields", field(t("setup.mode"), this.#mode), field(t("setup.speed"), this.#speed));
    lists.append(this.#apply);
    this.element = h("form", "host", lists, this.#note, lockable && toggle(t("host.lock"), this.#lock));
    this.element.onsubmit = (event) => {
      event.preventDefault();
      perform(session, { type: "setup", mode: this.#mode.value, speed: this.#speed.value });
    };
    this.#lock.onchange = () => this.#setLock();
    this.#offerModes();
  }

  update() {
    const { frame, running } = this.#session;
    this.element.hidden = !isHost(this.#session);
    if (!this.#locking) this.#lock.checked = frame.locked ?? false;
    // Only on a change, or every frame would undo the host's choice.
    const setup = `${frame.mode} ${frame.speed}`;
    if (setup !== this.#shown) [this.#mode.value, this.#speed.value, this.#shown] = [frame.mode, frame.speed, setup];

    const fixed = running && frame.goal?.kind !== "endless";
    const chosen = this.#modes.find(({ name }) => name === this.#mode.value);
    const changed = !fixed && chosen !== undefined && `${chosen.name} ${this.#speed.value}` !== setup;
    this.#mode.disabled = this.#speed.disabled = fixed;
    this.#apply.disabled = !changed;
    this.#apply.className = changed ? "primary" : "";
    const outlook = changed ? [modeRules(chosen, this.#speed.value), running ? t("host.ends_round") : ""] : [];
    say(this.#note, fixed ? t("host.between_rounds") : outlook.join(" "));
  }

  async #offerModes() {
    // Without the list, the speed and mode stay as they are.
    this.#modes = (await get("info").catch(() => undefined))?.modes ?? [];
    fill(this.#mode, ...this.#modes.map(({ name }) => h("option", { value: name }, named("mode", name))));
    this.#shown = "";
    this.update();
  }

  /** The box shows the host's wish until the answer comes, and springs back if that is no. */
  async #setLock() {
    this.#locking = true;
    const done = await perform(this.#session, { type: "lock", locked: this.#lock.checked });
    this.#locking = false;
    if (!done) this.update();
  }
}
