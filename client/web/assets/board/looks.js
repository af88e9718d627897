// What each mode looks like. The server says what is there; how it is drawn is decided here.

/**
 * @typedef {object} Look
 * @property {string} ground
 * @property {"checks" | "lines" | "dots" | "tiles" | "plain"} pattern
 * @property {string} patternColor
 * @property {"line" | "boxes"} border
 * @property {string} borderColor
 * @property {"tube" | "beam" | "beads" | "blocks" | "stars"} snake
 * @property {"apple" | "target" | "square" | "spark"} food
 * @property {string} [soloColor] the first seat's colour, in the games usually played alone
 * @property {boolean} [follow] the view follows a snake even where the board would fit
 * @property {boolean} [lastAlive] standings go by survival, and show health
 * @property {boolean} [unscored] there are no points to show
 */

/** @type {Look} */
const RACE = {
  ground: "#121b2e",
  pattern: "checks",
  patternColor: "#162137",
  border: "line",
  borderColor: "#5470ab",
  snake: "tube",
  food: "apple",
};

/** @type {ReadonlyMap<string, Partial<Look>>} */
const LOOKS = new Map([
  ["survival", { ground: "#1d1726", patternColor: "#231c2e", borderColor: "#7d5fa1", lastAlive: true }],
  [
    "tron",
    {
      ground: "#050912",
      pattern: "lines",
      patternColor: "#0f2438",
      borderColor: "#1fb6d9",
      snake: "beam",
      lastAlive: true,
      unscored: true,
    },
  ],
  ["arena", { ground: "#0f1524", pattern: "dots", patternColor: "#2a3655", food: "spark", follow: true }],
  ["battlesnake", { ground: "#151726", pattern: "tiles", patternColor: "#21243a", lastAlive: true }],
  ["classic", { ground: "#0d0f14", patternColor: "#12151c", borderColor: "#8d96a8", snake: "blocks", food: "target" }],
  [
    "pond",
    {
      ground: "rgb(28, 115, 119)",
      pattern: "plain",
      borderColor: "#4aa5a6",
      snake: "beads",
      food: "square",
      soloColor: "#4cdd5a",
    },
  ],
  ["traps", { ground: "#1f1a14", patternColor: "#262018", borderColor: "#8a6d43", soloColor: "#8fdc5a" }],
  [
    "garden",
    {
      ground: "#0c2312",
      pattern: "tiles",
      patternColor: "#1f6b33",
      border: "boxes",
      borderColor: "#f0484e",
      snake: "stars",
      soloColor: "#ffe03d",
    },
  ],
]);

// Okabe and Ito's set for colour-blind readers, lightened for a dark ground.
const SEAT_COLORS = ["#56b4e9", "#f5a623", "#22c79a", "#f0e442", "#e08fc0", "#f26a2e", "#7c83ff", "#eef1f6"];

/**
 * A mode that this page does not know looks like a race.
 * @param {string} mode
 * @returns {Look}
 */
export function lookOf(mode) {
  return { ...RACE, ...LOOKS.get(mode) };
}

/**
 * @param {Look} look
 * @param {number} seat a snake's colour number
 */
export function seatColor(look, seat) {
  if (seat === 0 && look.soloColor) return look.soloColor;
  return SEAT_COLORS[seat] ?? `hsl(${(seat * 137.5) % 360} 70% ${58 + (seat % 3) * 7}%)`;
}

/**
 * A colour that looks random, but is the same in every frame and for every viewer.
 * @param {number} seed
 */
export function scatteredColor(seed) {
  const mixed = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1);
  const hue = (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) % 360;
  return `hsl(${hue} 85% 64%)`;
}
