// The legend of a round's bonuses, which is fetched only for a round that has some.

/** @import { Goal } from "../protocol/frame.js" */
import { h, styleSheet } from "../dom.js";
import { withPart } from "./actions.js";

/** @type {typeof import("../board/legend.js") | undefined} Once it is here, a countdown's legend never blinks. */
let fetched;

/** @param {Goal | undefined} goal */
export function legend(goal) {
  if (!goal?.bonuses) return undefined;
  if (fetched) return fetched.legend(goal);
  const place = h("template");
  const loading = Promise.all([import("../board/legend.js"), styleSheet("room/legend.css")]);
  withPart(loading, ([part]) => {
    fetched = part;
    place.replaceWith(part.legend(goal) ?? "");
  });
  return place;
}
