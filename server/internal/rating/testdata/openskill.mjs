// Prints openskill.json, the cases that Update is checked against. The results
// are those of the npm package openskill 5.0.1, an independent implementation.
// Run it from a folder in which that package is installed:
//
//   node openskill.mjs > openskill.json
import { rate } from "openskill";

let state = 1;
/** @returns {number} from 0 to 1, and the same on every run */
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
/** @type {(low: number, high: number) => number} */
const between = (low, high) => Math.round(100 * (low + random() * (high - low))) / 100;

/** @type {(pairs: number[][], places: number[]) => object} */
function solve(pairs, places) {
  const before = pairs.map(([mu, sigma]) => ({ mu, sigma }));
  const beta = 0.8 * Math.sqrt(Math.max(1, places.length / 4));
  const options = { rank: places, beta, tau: 0.3, kappa: 0.4, gamma: () => 1 };
  return { before, places, after: rate(before.map((r) => [r]), options).flat() };
}

/** @type {(size: number) => object} */
function randomRound(size) {
  const scores = Array.from({ length: size }, () => between(0, size / 20));
  const places = scores.map((mine) => 1 + scores.filter((other) => other > mine).length);
  return solve(scores.map(() => [between(5, 12), between(0.5, 3)]), places);
}

const newcomer = [[4, 5], [1, 0.5], [2, 0.5], [3, 0.5]];
const cases = [
  solve(newcomer, [1, 4, 3, 2]),
  solve(newcomer, [2, 4, 3, 1]),
  solve(newcomer, [2, 4, 2, 1]),
  solve([[4, 5], [4, 5]], [1, 2]),
  solve([[6, 2], [6, 1]], [1, 1]),
  solve([[12, 1], [3, 1]], [2, 1]),
  solve([[9, 5], [6, 0.5], [7, 0.5], [8, 0.5]], [4, 3, 2, 1]),
  ...[2, 3, 4, 4, 5, 8, 8, 20, 100].map(randomRound),
];
console.log(`[\n${cases.map((c) => JSON.stringify(c)).join(",\n")}\n]`);
