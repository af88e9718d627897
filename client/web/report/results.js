// The data that package client/report writes beside the page, and what can be counted from it.

/**
 * @typedef {object} Results
 * @property {string} mode
 * @property {string} map
 * @property {string} seed
 * @property {number} planned
 * @property {number} timeout_ms
 * @property {Standing[]} ladder best first
 * @property {Game[]} games
 *
 * @typedef {object} Standing
 * @property {number} entrant
 * @property {string} name
 * @property {number} rating
 * @property {number} margin 0 without a rating
 * @property {number} games
 * @property {number} wins
 * @property {number} mean_place
 * @property {number} mean_survival
 * @property {number} timeouts
 * @property {number} crashes
 * @property {number} bad_answers
 * @property {string} [failure]
 *
 * @typedef {{number: number, ticks: number, results: Result[]}} Game Its results are by seat.
 *
 * @typedef {object} Result
 * @property {number} entrant
 * @property {number} place
 * @property {number} survived
 * @property {string} [death]
 * @property {number} [by] a snake, which is its seat plus 1
 * @property {number} [timeouts]
 * @property {number} [crashes]
 * @property {number} [bad_answers]
 *
 * @typedef {Standing & {rank: number, parts: Part[]}} Bot
 * @typedef {{game: Game, snake: number, result: Result}} Part A bot's part in a game.
 * @typedef {{ahead: number, behind: number, level: number}} Meetings
 */

/**
 * A page on disk can't fetch, but it can run a script, which leaves its data on its own element.
 * @param {string} file
 * @returns {Promise<any>}
 */
export function load(file) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: file, report: undefined });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.report) resolve(script.report);
      else reject(new Error(file));
    };
    document.head.append(script);
  });
}

export class Contest {
  /** @type {Bot[]} By entrant. */
  bots = [];

  /** @param {Results} results */
  constructor(results) {
    this.results = results;
    /** @type {Bot[]} */
    this.ladder = results.ladder.map((standing, i) => ({ ...standing, rank: i + 1, parts: [] }));
    for (const bot of this.ladder) this.bots[bot.entrant] = bot;
    for (const game of results.games) {
      for (const [seat, result] of game.results.entries())
        this.bots[result.entrant].parts.push({ game, snake: seat + 1, result });
    }
  }

  /**
   * @param {Game} game
   * @param {number} snake
   */
  nameOf(game, snake) {
    return this.bots[game.results[snake - 1].entrant].name;
  }

  /**
   * @param {Bot} bot
   * @returns {Meetings[]} how it finished against each bot, by entrant
   */
  meetingsOf(bot) {
    const meetings = this.bots.map(() => ({ ahead: 0, behind: 0, level: 0 }));
    for (const { game, result } of bot.parts) {
      for (const { entrant, place } of game.results) {
        if (entrant === bot.entrant) continue;
        meetings[entrant][result.place < place ? "ahead" : result.place > place ? "behind" : "level"]++;
      }
    }
    return meetings;
  }
}

/**
 * How often a bot was ahead, from 0 to 1, or NaN if the two never met.
 * @param {Meetings} meetings
 */
export function shareAhead({ ahead, behind, level }) {
  return (ahead + level / 2) / (ahead + behind + level);
}

/**
 * @param {Part} part
 * @returns {"loss" | "draw" | "win"}
 */
export function outcomeOf({ game, result }) {
  if (result.place > 1) return "loss";
  return game.results.some((other) => other !== result && other.place === 1) ? "draw" : "win";
}
