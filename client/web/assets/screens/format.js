// Choosing how a room plays: in a series of rounds, in a mix of modes, in teams.

import { field, h, offer, toggle } from "../dom.js";
import { MAX_TEAMS } from "../protocol/frame.js";
import { t } from "../text/text.js";

/** @typedef {{rounds?: number, mix?: boolean, teams?: number}} Format */

const ROUND_COUNTS = [0, 2, 3, 4, 5, 7, 10, 15, 20, 25];

export class FormatFields {
  #rounds = h("select", { name: "rounds" });
  #teams = h("select", { name: "teams" });
  #mix = h("input", { name: "mix" });
  fields = [
    field(t("series.rounds"), this.#rounds),
    field(t("team.title"), this.#teams),
    toggle(t("series.mix"), this.#mix),
  ];

  /** For a room that may have another format now. */
  get setup() {
    return { rounds: Number(this.#rounds.value), mix: this.#mix.checked, teams: Number(this.#teams.value) };
  }

  /**
   * For a new room, without what was not chosen.
   * @returns {Format}
   */
  get options() {
    return Object.fromEntries(Object.entries(this.setup).filter(([, value]) => value));
  }

  /** What the choice means. */
  get note() {
    const { rounds, mix, teams } = this.setup;
    const notes = [rounds && t("series.rounds_note"), mix && t("series.mix_note"), teams && t("team.note")];
    return notes.filter(Boolean).join(t("common.sentence_separator"));
  }

  /** @param {Format} format */
  show({ rounds = 0, mix = false, teams = 0 }) {
    const roundCounts = [...new Set([...ROUND_COUNTS, rounds])].sort((a, b) => a - b);
    const teamCounts = Array.from({ length: MAX_TEAMS + 1 }, (_, count) => count).filter((count) => count !== 1);
    offer(
      this.#rounds,
      roundCounts.map((count) => [String(count), count ? t("series.rounds_count", { count }) : t("series.one_round")]),
      String(rounds),
    );
    offer(
      this.#teams,
      teamCounts.map((count) => [String(count), count ? t("team.count", { count }) : t("team.none")]),
      String(teams),
    );
    this.#mix.checked = mix;
  }

  /** @param {boolean} disabled */
  disable(disabled) {
    this.#rounds.disabled = this.#teams.disabled = this.#mix.disabled = disabled;
  }
}
