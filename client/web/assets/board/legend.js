// Says what the bonuses do, and which of them a snake holds, as client/internal/text/bonus.go does.

/** @import { Frame, Goal, Snake } from "../protocol/frame.js" */
import { h } from "../dom.js";
import { t } from "../text/text.js";
import { bonusIcon, millisLeft } from "./bonuses.js";

/**
 * Nothing, for a round without bonuses.
 * @param {Goal | undefined} goal
 */
export function legend(goal) {
  if (!goal?.bonuses) return undefined;
  /** @type {(kind: Parameters<typeof bonusIcon>[0], name: string, effect: string) => HTMLElement} */
  const entry = (kind, name, effect) => h("li", "", bonusIcon(kind), h("b", "", name), h("span", "", effect));
  return h(
    "ul",
    "bonuses",
    entry("golden", t("bonus.golden"), t("bonus.golden_does", { points: goal.bonuses.golden_points })),
    entry("shield", t("bonus.shield"), t("bonus.shield_does")),
    entry("ghost", t("bonus.ghost"), t("bonus.ghost_does")),
  );
}

/**
 * @param {Frame} frame
 * @param {Snake} snake
 * @returns {["shield" | "ghost", string][]} each kind that it holds, with words for it
 */
export function heldBy(frame, { alive, shield, ghost_until }) {
  /** @type {ReturnType<typeof heldBy>} */
  const held = [];
  if (alive && shield) held.push(["shield", t("bonus.shield")]);
  if (alive && ghost_until) {
    const seconds = Math.max(1, Math.ceil(millisLeft(frame, ghost_until) / 1000));
    held.push(["ghost", t("bonus.ghost_left", { seconds })]);
  }
  return held;
}
