// Names every snake of a crowd before it starts. Someone whose phone shows no board has to find their own here, and
// on the starting grid there is no room between neighbours. So each name lies along the way that its snake will go.

/** @import { Frame } from "../protocol/frame.js" */
import { View } from "../board/view.js";
import { h, refiller } from "../dom.js";
import { lookOfSeat } from "./look.js";

export class StartingGrid {
  element = h("div", { className: "grid", ariaHidden: "true" });
  #refill = refiller(this.element);
  #view = new View();

  /**
   * @param {Frame | undefined} frame nothing takes the names away
   * @param {HTMLCanvasElement} canvas shows its whole board, and lies under the element
   */
  update(frame, { width, height }) {
    const snakes = frame?.snakes.filter(({ alive }) => alive) ?? [];
    const starters = snakes.map(({ name, color, dir, body }) => ({ name, color, dir, head: body[0] }));
    this.#refill([starters, width, height], () => {
      if (frame) this.#view.aim({ width, height }, frame, undefined, 0, 0);
      const { left, top, cell } = this.#view;
      return starters.map(({ name, color, dir, head: [x, y] }) => {
        const label = h("bdi", dir, name);
        const lengths = { x: x + 0.5 - left, y: y + 0.5 - top, cell: 1 };
        for (const [key, cells] of Object.entries(lengths))
          label.style.setProperty(`--${key}`, `${(cells * cell) / devicePixelRatio}px`);
        label.style.setProperty("--seat", lookOfSeat(color).color);
        return label;
      });
    });
  }
}
