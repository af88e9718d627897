// A game's page: the board, and beside it one bot's moves.

/** @import { Snake } from "../assets/protocol/frame.js" */
/** @import { Row, StoredLog } from "./log.js" */
/** @import { Contest, Game } from "./results.js" */
import { Board } from "../assets/board/board.js";
import { paintSeat } from "../assets/board/looks.js";
import { Playback } from "../assets/board/playback.js";
import { h } from "../assets/dom.js";
import { snakeOf } from "../assets/protocol/frame.js";
import { Replay } from "../assets/protocol/replay.js";
import { t } from "../assets/text/catalogue.js";
import { controls } from "./controls.js";
import { MoveList, rowsOf } from "./log.js";
import { ending, link, nameTag, placeMark, trail } from "./parts.js";
import { load } from "./results.js";

/**
 * In a tournament's replay, a frame's position is its tick.
 * @param {Contest} contest
 * @param {{game: Game, snake: number, tick: number}} view without a tick, a loss opens where it was decided
 * @param {AbortSignal} signal
 */
export async function gamePage(contest, { game, snake, tick }, signal) {
  /** @type {{replay: string, logs: Record<number, StoredLog | undefined> | null}} */
  const stored = await load(`games/${game.number}.js`);
  const file = new Blob([Uint8Array.from(atob(stored.replay), (byte) => byte.charCodeAt(0))]);
  const replay = await Replay.read(file);
  const result = game.results[snake - 1];
  const [name, log] = [contest.nameOf(game, snake), stored.logs?.[snake]];
  const diedAt =
    result.death &&
    replay.crashes.findLast(
      (at) => snakeOf(replay.frame(at - 1), snake)?.alive && !snakeOf(replay.frame(at), snake)?.alive,
    );
  const moves = log ? rowsOf(log, name) : headingsOf(replay, snake);
  const lastWords = moves.at(-1)?.answer || moves.at(-1)?.fault ? undefined : moves.pop();
  /** @type {Row} */
  const end = {
    tick: diedAt || game.ticks,
    answer: "",
    end: true,
    words: ending(contest, { game, snake, result }),
    notes: lastWords?.notes,
  };

  const playback = new Playback(replay);
  playback.playing = false;
  playback.seek(Number.isInteger(tick) ? tick : result.place > 1 ? decisiveTick(moves, end) : 0);
  const list = new MoveList([...moves, end], contest.results.timeout_ms, (to) => transport.seek(to));
  const answers = new Map(moves.map((move) => [move.tick, move.answer]));
  const seats = seatLinks(contest, game, snake, replay);

  let shown = -1;
  /** @param {number} now */
  const sceneAt = (now) => {
    const scene = playback.scene(now);
    const at = scene.frame.tick;
    transport.update();
    if (at !== shown) {
      list.follow(at);
      seats.update(at);
    }
    shown = at;
    if (playback.playing) board.wake();
    // A name beside the chosen snake would hide what it is about to run into.
    /** @param {Snake} other */
    const tag = (other) => (other.id === snake ? "" : other.name);
    const intent = (!playback.playing && answers.get(at)) || undefined;
    return { ...scene, you: snake, intent, whole: true, tag, tagSize: 15, tagsBeneath: true };
  };
  const board = new Board(t("browser.board"), sceneAt, signal);
  // The address leads back to the tick that was last chosen, so that it can be passed on.
  const moved = () => board.wake();
  let address = location.hash;
  const settled = () => {
    // A link may just have been followed, a moment before this page hears of it.
    if (location.hash !== address) return;
    address = `#game/${game.number}/${snake}/${playback.position}`;
    history.replaceState(null, "", address);
  };
  const transport = controls(playback, replay.length - 1, { moved, settled }, signal);

  const download = h(
    "a",
    { href: URL.createObjectURL(file), download: `game-${game.number}.replay` },
    t("report.download"),
  );
  signal.addEventListener("abort", () => URL.revokeObjectURL(download.href));
  return h(
    "div",
    "viewer",
    h(
      "header",
      "",
      trail(link(["bot", result.entrant], "", nameTag(name))),
      h("h1", "", t("report.game", { number: game.number })),
      download,
    ),
    h("div", "stage", board.canvas, transport.element, replay.cutOff && h("p", "note", t("replay.cut_off"))),
    h(
      "aside",
      "card",
      seats.element,
      list.element,
      h("p", "note", log ? t("report.about_moves") : t("report.built_in")),
    ),
  );
}

/**
 * A built-in bot leaves no log, but its moves can be seen.
 * @param {Replay} replay
 * @param {number} snake
 */
function headingsOf(replay, snake) {
  /** @type {Row[]} */
  const rows = [];
  for (let tick = 0; tick + 1 < replay.length; tick++) {
    const [before, after] = [tick, tick + 1].map((at) => snakeOf(replay.frame(at), snake));
    if (before?.alive && after) rows.push({ tick, answer: after.dir });
  }
  return rows;
}

/**
 * The last move, or the first of the failed ones that led to the end.
 * @param {Row[]} moves
 * @param {Row} end
 */
function decisiveTick(moves, end) {
  const lastAnswered = moves.findLastIndex((move) => !move.fault);
  return (moves[lastAnswered + 1] ?? moves.at(-1) ?? end).tick;
}

/**
 * Leads to each bot's moves, at the same tick.
 * @param {Contest} contest
 * @param {Game} game
 * @param {number} chosen
 * @param {Replay} replay
 */
function seatLinks(contest, game, chosen, replay) {
  const first = replay.frame(0);
  const seats = game.results.map(({ place }, seat) => {
    const snake = seat + 1;
    const [swatch, state] = [h("span", "swatch"), h("small", "number")];
    paintSeat(swatch, first, snakeOf(first, snake)?.color ?? seat);
    const anchor = link([], "", placeMark(place), swatch, nameTag(contest.nameOf(game, snake)), state);
    if (snake === chosen) anchor.ariaCurrent = "true";
    // Looking at one bot after another is no way that Back should have to retrace.
    anchor.onclick = (event) => {
      event.preventDefault();
      location.replace(anchor.href);
    };
    return { snake, place, anchor, state };
  });
  return {
    element: h(
      "nav",
      { className: "seats", ariaLabel: t("ladder.bot") },
      ...seats.sort((a, b) => a.place - b.place).map(({ anchor }) => anchor),
    ),
    /** @param {number} tick */
    update(tick) {
      const frame = replay.frame(tick);
      for (const { snake, anchor, state } of seats) {
        const now = snakeOf(frame, snake);
        anchor.hash = `#game/${game.number}/${snake}/${tick}`;
        const length = now?.alive && t("legend.length", { count: now.body.length });
        const health = frame.goal?.hunger && t("report.health", { number: now?.health ?? 0 });
        state.textContent = length ? [length, health].filter(Boolean).join(" · ") : t("report.out");
      }
    },
  };
}
