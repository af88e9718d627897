// Everyone in the room: one table, or one for each team.

/** @import { Entry } from "./table.js" */
import { fill, h } from "../dom.js";
import { Row, Table } from "./table.js";

/** @typedef {{heading?: Entry, members: Entry[]}} Group */

const MAX_ROWS = 12;

export class Crowd {
  element = h("div", "crowd");
  /** @type {{heading: Row, table: Table}[]} */
  #parts = [];

  /** @param {Group[]} groups */
  update(groups) {
    const teams = groups.length > 1;
    if (groups.length !== this.#parts.length) {
      this.#parts = groups.map(() => ({ heading: new Row(), table: new Table() }));
      const columns = this.#parts.map(({ heading, table }) =>
        h("div", "", teams && h("ul", "heading", heading.element), table.element),
      );
      fill(this.element, ...columns);
      this.element.dataset.groups = String(groups.length);
    }
    const largest = Math.max(1, ...groups.map(({ members }) => members.length));
    const bounds = { columns: teams ? Math.floor(4 / groups.length) : 3, rows: MAX_ROWS, wrap: teams ? 8 : 7 };
    for (const [i, { heading, members }] of groups.entries()) {
      if (heading) this.#parts[i].heading.update(heading, 0, 0);
      this.#parts[i].table.update(members, bounds, Math.min(largest, bounds.columns * bounds.rows));
    }
  }
}
