// The end of a series: the champion, those who came next, and everyone else.

/** @import { Session } from "../net/session.js" */
/** @import { Series, Standing } from "../protocol/frame.js" */
/** @import { View } from "./director.js" */
import { h, refiller, say } from "../dom.js";
import { standingName, tieBreakLine } from "../text/night.js";
import { t } from "../text/text.js";
import { invitation } from "./invitation.js";
import { lookOfSeat, statue } from "./look.js";
import { seriesEntry } from "./standings.js";
import { Table } from "./table.js";
import { listOf, outlook, queue, sizeFor } from "./words.js";

const STEPS = 3;
/** Of those who share a step, so many are drawn and named. */
const ON_A_STEP = 3;
const NAMED_MATES = 16;
const SHORT_NAME = 12;
const SHORT_TITLE = 40;
const CONFETTI = 70;

/**
 * @param {Session} session
 * @returns {View}
 */
export function podium(session) {
  const [rest, way] = [new Table(), invitation(session, "small")];
  const [title, tieBreak, steps] = [h("h1"), h("p"), h("div", "steps")];
  const [status, line] = [h("p", "outlook"), h("p", "line")];
  const refillSteps = refiller(steps);
  const header = h("header", "", h("p", "kicker", t("series.final")), title, tieBreak);
  const body = h("div", "ceremony", steps, rest.element);
  const element = h("section", "podium", header, way.element, body, h("footer", "", status, line), confetti());

  const update = () => {
    const { frame } = session;
    const series = /** @type {Series} */ (frame.series);
    const field = series.teams ?? series.standings ?? [];
    const honoured = field.filter(({ place }) => series.teams || place <= STEPS);
    const places = [...new Set(honoured.map(({ place }) => place))];
    const groups = places.map((shared) => honoured.filter(({ place }) => place === shared));
    const news = acclaim(groups[0] ?? []);
    say(title, news);
    title.className = sizeFor(news, SHORT_TITLE);
    say(tieBreak, tieBreakLine(series));
    // Someone who leaves must not make the steps rise again.
    const fixed = honoured.map(({ name, team, place, points }) => [name, team, place, points]);
    refillSteps(fixed, () => groups.map((group) => step(group, series)));

    // Those who share the last step are listed too, if they are too many to be named on it.
    const others = field.filter((one) => !groups.some((group) => group.slice(0, ON_A_STEP).includes(one)));
    rest.element.hidden = others.length === 0;
    body.classList.toggle("crowded", others.length > 10);
    const entries = others.map((standing) => ({ ...seriesEntry(standing), gained: 0 }));
    rest.update(entries, { columns: 2, rows: 15, wrap: 10 });
    const eager = frame.countdown || frame.snakes.some(({ ready, bot }) => ready && !bot);
    say(status, eager ? `${t("series.new")} · ${outlook(frame)}` : "");
    say(line, queue(session));
    way.update();
  };
  return { element, update };
}

/** @param {Standing[]} group */
function namesOf(group) {
  const names = group.slice(0, ON_A_STEP).map(standingName);
  return listOf(names, group.length);
}

/** @param {Standing[]} champions */
function acclaim(champions) {
  const names = namesOf(champions);
  return champions.length > 1 ? t("series.champions", { names }) : t("series.champion", { name: names });
}

/**
 * @param {Standing[]} group all who share a place
 * @param {Series} series
 */
function step(group, { teams, standings = [], champions = [] }) {
  const [{ place, points, color }] = group;
  const members = teams ? standings.filter((one) => group.some(({ team }) => team === one.team)) : [];
  const mates = members.filter(({ id = 0 }) => place > 1 || champions.includes(id));
  const names = mates.slice(0, NAMED_MATES).map(standingName);
  const standing = (teams && group.length === 1 ? mates : group).slice(0, ON_A_STEP);
  const element = h(
    "div",
    `step place-${place}`,
    h("div", "statues", ...standing.map(({ color }) => h("span", "", statue(color)))),
    h(
      "div",
      "block",
      h("b", "medal", String(place)),
      h("h2", sizeFor(namesOf(group), SHORT_NAME), namesOf(group)),
      h("p", "", t("result.points", { count: points })),
      mates.length > 0 && h("small", "", listOf(names, mates.length)),
    ),
  );
  element.style.setProperty("--seat", lookOfSeat(color).color);
  return element;
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, i) => {
    const piece = h("i");
    const values = { seat: lookOfSeat(i % 8).color, across: Math.random(), pace: Math.random(), wait: Math.random() };
    for (const [name, value] of Object.entries(values)) piece.style.setProperty(`--${name}`, String(value));
    return piece;
  });
  return h("div", { className: "confetti", ariaHidden: "true" }, ...pieces);
}
