// The menu over a room: saving, ending and leaving, the invitation and the keys.

/** @import { Frame } from "../protocol/frame.js" */
/** @import { Departure } from "./departure.js" */
/** @import { People } from "./people.js" */
/** @import { Station } from "./station.js" */
import { ask, Dialog } from "../dialog.js";
import { button, h, tabLink } from "../dom.js";
import { bigScreenPath } from "../navigation.js";
import { keyList } from "../screens/preferences.js";
import { t } from "../text/text.js";
import { isHost, mayEnd, mayRestart, needsSaving, perform, restart } from "./actions.js";
import { invitation, invitationTitle } from "./invitation.js";

export class Menu {
  dialog = new Dialog(t("game.menu"));
  #station;
  #session;
  #departure;
  #people;

  /**
   * @param {Station} station
   * @param {Departure} departure
   * @param {People} people
   */
  constructor(station, departure, people) {
    this.#station = station;
    this.#session = station.first;
    this.#departure = departure;
    this.#people = people;
  }

  open() {
    this.#fill();
    this.dialog.open();
  }

  update() {
    if (this.dialog.isOpen) this.#fill();
  }

  /** Saves and leaves when alone, and asks first where others would be left behind. */
  quit() {
    const { own, alone } = this.#session;
    if (own && !alone) this.open();
    else this.#departure.leave();
  }

  #fill() {
    const session = this.#session;
    const { pad, second, maySeatSecond } = this.#station;
    this.dialog.refill([needsSaving(session), mayEnd(session), isHost(session), pad, !second, maySeatSecond], () => [
      h("div", "entries", ...this.#actions()),
      h("h2", "", invitationTitle(session.frame)),
      invitation(session.joined),
      h("div", "keyboard", h("h2", "", t("keys.title")), keyList()),
    ]);
  }

  #actions() {
    const [station, session] = [this.#station, this.#session];
    const padLabel = station.pad ? t("controller.show_board") : t("controller.use");
    /** @type {(label: string, act: () => void) => HTMLElement} */
    const entry = (label, act) =>
      button(label, () => {
        this.dialog.close();
        act();
      });
    const end = () => ask(endQuestion(session.frame), t("game.end"), () => perform(session, { type: "end" }));
    const discard = () => ask(t("saves.confirm_discard"), t("game.leave"), () => this.#departure.discard());
    return [
      button(t("game.back"), () => this.dialog.close(), { className: "primary", key: "Esc" }),
      entry(needsSaving(session) ? t("keys.save_and_leave") : t("game.leave"), () => this.#departure.leave()),
      mayRestart(session) && entry(t("game.restart"), () => restart(session)),
      mayEnd(session) && entry(t("game.end"), end),
      entry(this.#people.title, () => this.#people.open()),
      station.maySeatSecond && entry(t("second.title"), () => station.openSecond()),
      !station.second && (station.pad || session.own) && entry(padLabel, () => station.usePad(!station.pad)),
      tabLink(bigScreenPath(session.joined.room), t("invite.open_big_screen")),
      needsSaving(session) && entry(t("saves.leave_unsaved"), discard),
    ];
  }
}

/**
 * Warns of the cost to the rating. An endless round is rated as it goes, so ending it costs nothing.
 * @param {Frame} frame
 */
function endQuestion({ snakes, goal }) {
  if (goal?.course) return t("course.confirm_end");
  const rated = snakes.filter(({ benched }) => !benched).length > 1 && goal?.kind !== "endless";
  return rated ? t("game.confirm_end_rated") : t("game.confirm_end");
}
