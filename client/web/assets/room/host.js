// The settings that only a room's host can change.

/** @import { ModeInfo } from "../net/api.js" */
/** @import { Session } from "../net/session.js" */
import { field, h, offer, say, select, toggle } from "../dom.js";
import { get } from "../net/api.js";
import { FormatFields } from "../screens/format.js";
import { RivalFields } from "../screens/rivals.js";
import { modeRules } from "../text/goal.js";
import { mapName, modeNames, speeds, t } from "../text/text.js";
import { isHost, perform } from "./actions.js";

/** Mode, speed, rivals, map, rounds and teams, which change only on Apply, and the lock. */
export class HostControls {
  #session;
  /** @type {ModeInfo[]} */
  #modes = [];
  #mode = select([], "", () => {});
  #speed = select(speeds(), "", () => {});
  #map = select([], "", () => {});
  #format = new FormatFields();
  #rivals;
  #more = h("div", "fields", field(t("setup.map"), this.#map), ...this.#format.fields);
  #apply = h("button", "", t("host.apply"));
  #note = h("p", "note");
  #lock = h("input", { name: "lock" });
  #locking = false;
  /** The room's setup when the lists were last set to it, and what they said then. */
  #shown = { room: "", lists: "" };

  /**
   * @param {Session} session
   * @param {boolean} solo
   */
  constructor(session, solo) {
    this.#session = session;
    this.#rivals = new RivalFields(solo);
    const lists = [field(t("setup.mode"), this.#mode), field(t("setup.speed"), this.#speed), ...this.#rivals.fields];
    const last = h("div", "actions", this.#apply, this.#note, !solo && toggle(t("host.lock"), this.#lock));
    this.element = h("form", "host", h("div", "fields", ...lists), !solo && this.#more, last);
    this.element.onchange = ({ target }) => (target === this.#lock ? this.#setLock() : this.update());
    this.element.onsubmit = (event) => {
      event.preventDefault();
      const { map, ...rest } = this.#choice;
      // Naming a map, or none, would take back a board's size that the room was made with.
      perform(session, { type: "setup", ...rest, map: map === (session.frame.map ?? "") ? undefined : map });
    };
    this.update();
    this.#offerModes();
  }

  /** The daily course has no rivals, map, series or teams. */
  get #onCourse() {
    return this.#modeNamed(this.#mode.value)?.daily ?? false;
  }

  get #choice() {
    const game = { mode: this.#mode.value, speed: this.#speed.value, map: this.#map.value };
    if (this.#onCourse) return { ...game, map: "", rounds: 0, mix: false, teams: 0 };
    return { ...game, ...this.#rivals.setup, ...this.#format.setup };
  }

  update() {
    const { frame, running } = this.#session;
    this.element.hidden = !isHost(this.#session);
    if (!this.#locking) this.#lock.checked = frame.locked ?? false;
    this.#followRoom();

    const fixed = running && frame.goal?.kind !== "endless";
    const chosen = this.#modeNamed(this.#mode.value);
    if (chosen) this.#rivals.update(chosen, fixed);
    this.#offerSpeeds(this.#speed.value);
    const changed = !fixed && chosen !== undefined && JSON.stringify(this.#choice) !== this.#shown.lists;
    this.#mode.disabled = this.#speed.disabled = this.#map.disabled = fixed;
    this.#format.disable(fixed);
    for (const part of [this.#more, ...this.#rivals.fields]) part.hidden = this.#onCourse;
    this.#apply.disabled = !changed;
    this.#apply.className = changed ? "primary" : "";
    say(this.#note, fixed ? t("host.between_rounds") : changed ? this.#outlook(chosen) : "");
  }

  /** Sets the lists only when the room has changed, or every frame would undo the host's choice. */
  #followRoom() {
    const { mode, speed, bots = 0, bot_level, map = "", series, mix, teams } = this.#session.frame;
    const rounds = series?.rounds;
    const [room, known] = [[mode, speed, bots, bot_level, map, rounds, mix, teams].join(), this.#modeNamed(mode)];
    if (!known || room === this.#shown.room) return;
    [this.#mode.value, this.#map.value] = [mode, map];
    this.#format.show({ rounds, mix, teams });
    this.#offerSpeeds(speed);
    this.#rivals.show(known, bots, bot_level);
    this.#shown = { room, lists: JSON.stringify(this.#choice) };
  }

  /** @param {string} wanted gives way to the usual speed where the chosen game lacks it */
  #offerSpeeds(wanted) {
    const all = speeds(this.#format.setup.mix ? undefined : this.#modeNamed(this.#mode.value));
    const speed = all.some(([name]) => name === wanted) ? wanted : "normal";
    // Filling a list closes it, and this runs on every frame.
    if (all.length !== this.#speed.length) offer(this.#speed, all, speed);
    else if (this.#speed.value !== speed) this.#speed.value = speed;
  }

  /** @param {ModeInfo} mode */
  #outlook(mode) {
    const options = { ...this.#rivals.options, ...this.#format.options, map: this.#map.value || undefined };
    const unranks = mode.daily
      ? this.#speed.value !== "normal"
      : Object.values(options).some((option) => option !== undefined);
    const consequences = [unranks && t("setup.unranked"), this.#session.running && t("host.ends_round")];
    return [modeRules(mode, this.#speed.value), ...consequences].filter(Boolean).join(" ");
  }

  /** @param {string} wanted */
  #modeNamed(wanted) {
    return this.#modes.find(({ name }) => name === wanted);
  }

  async #offerModes() {
    // Without the list, the game stays as it is.
    const { modes = [], unlisted = [], maps } = (await get("info").catch(() => undefined)) ?? {};
    this.#modes = [...modes, ...unlisted.filter(({ name }) => name === this.#session.frame.mode)];
    const mapNames = ["", ...(maps ?? []).map(({ name }) => name)];
    offer(
      this.#map,
      mapNames.map((name) => [name, mapName(name)]),
      "",
    );
    offer(this.#mode, modeNames(this.#modes), "");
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
