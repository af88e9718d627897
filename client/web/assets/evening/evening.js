// What the card between rounds adds for a series and for teams. It is fetched for the first room that has either.

/** @import { Station } from "../room/station.js" */
import { button, h, refiller } from "../dom.js";
import { withPart } from "../room/actions.js";
import { t } from "../text/text.js";
import { ownPlaces, podium, table } from "./series.js";
import { TeamSheet } from "./teams.js";

export class Evening {
  /** The podium and the player's own place, which belong right under the result. */
  podium = h("div", "ceremony");
  #refillPodium = refiller(this.podium);
  #table = h("div", "series");
  #refillTable = refiller(this.#table);
  #station;
  #teams;

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    this.#teams = new TeamSheet(station);
    this.element = h("div", "evening", this.#table, this.#teams.element);
  }

  update() {
    const { first, ids, signal } = this.#station;
    const { frame, joined } = first;
    const { series } = frame;
    const begun = series !== undefined && series.played > 0;
    const leaders = () =>
      withPart(import("../screens/leaders.js"), ({ showLeaders }) => showLeaders(joined.room, signal));
    this.#refillPodium([series?.champions, series?.standings, ids], () => [
      series?.champions && podium(frame, series),
      ...(begun ? ownPlaces(series, ids) : []),
      series?.champions && button(t("series.room_leaders"), leaders, { className: "quiet" }),
    ]);
    this.#refillTable([series?.standings, series?.teams, ids], () => (begun ? [table(frame, series, ids)] : []));
    this.#teams.update();
    this.element.hidden = !begun && !frame.teams;
  }
}
