// A canvas that paints scenes: the live game, a replay, or a preview.

/** @import { Cell, Dir, Frame, Snake } from "../protocol/frame.js" */
/** @import { Look } from "./looks.js" */
/** @import { Pen } from "./shapes.js" */
/** @import { Motion, Shape } from "./snakes.js" */
/** @import { Tag } from "./tags.js" */
import { reducesMotion } from "../device.js";
import { ate, snakeOf } from "../protocol/frame.js";
import { Crashes, drawCrash } from "./crashes.js";
import { drawBeacon, drawFoodPointer, drawIntent, drawSmallMap } from "./guides.js";
import { blendsIn, bonusArt, lookOf, seatLook, setBonusArt } from "./looks.js";
import { drawBorder, drawFood, drawObstacles, groundPattern } from "./scenery.js";
import { line, ring } from "./shapes.js";
import { drawSnake, shapeOf } from "./snakes.js";
import { drawTag, placeTags, TAG_PIXELS } from "./tags.js";
import { FOLLOWED_CELLS, isTurned, View } from "./view.js";

/**
 * @typedef {object} Scene A moment between two frames.
 * @property {Frame} before
 * @property {Frame} frame
 * @property {number} progress 0 at before, 1 at frame
 * @property {number} [you] the snake that is marked, and followed
 * @property {Dir} [intent] where that snake is about to go, which an arrow shows
 * @property {Motion} [lead] where that snake is drawn, if not where the frames have it
 * @property {{you?: number, lead?: Motion}} [second] the same for a second player, with whom the view shows the whole board
 * @property {number[]} [sought] the own snakes that their players are still looking for
 * @property {(snake: Snake) => string} [tag] the words by a snake's head, if any
 * @property {number} [tagSize] their height in CSS pixels
 * @property {boolean} [tagsBeneath] tags lie under the food and the snakes, and so hide nothing, unless their
 *   snake is sought
 * @property {(pen: Pen) => Tag[]} [underlay] draws what lies under the food and the snakes, and returns its tags
 * @property {boolean} [whole] show the whole board as it lies, however small
 * @property {number} [closeUp] show only about this many cells, around that snake
 * @property {Cell} [focus] what a close-up has in the middle instead
 */

/** How long drawing goes on after the last change, for fades and the camera to finish. */
const SETTLE_MS = 1200;
/** Where this much of a board is in view, the small map would hide more than it shows. */
const MAPLESS_SHARE = 0.6;
/** In cells: a little more than a head. */
const RIM_WIDTH = 1.2;

export class Board {
  canvas = document.createElement("canvas");
  #pen = /** @type {Pen} */ (this.canvas.getContext("2d"));
  #view = new View();
  #crashes = new Crashes();
  #sceneAt;
  #request = 0;
  #awakeUntil = 0;
  #followed = 0;
  /** @type {Promise<void> | undefined} */
  #fetching;
  /** @type {{key: string, pattern: CanvasPattern} | undefined} */
  #ground;

  /**
   * @param {string} label what the canvas shows, for screen readers; empty if it is decoration
   * @param {(now: number) => Scene | undefined} sceneAt
   * @param {AbortSignal} signal
   */
  constructor(label, sceneAt, signal) {
    this.#sceneAt = sceneAt;
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute(label ? "aria-label" : "aria-hidden", label || "true");
    const resizes = new ResizeObserver(() => this.wake(0));
    resizes.observe(this.canvas);
    // Zooming, or moving to another screen, can change the pixel density alone.
    addEventListener("resize", () => this.wake(0), { signal });
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      cancelAnimationFrame(this.#request);
    });
  }

  /**
   * Draws on every screen refresh for a while. A still board costs nothing.
   * @param {number} duration
   */
  wake(duration = SETTLE_MS) {
    this.#awakeUntil = Math.max(this.#awakeUntil, performance.now() + duration);
    this.#request ||= requestAnimationFrame(() => {
      const now = performance.now();
      this.#request = 0;
      if (now < this.#awakeUntil) this.wake(0);
      const scene = this.#sceneAt(now);
      if (scene && this.#fitPixels()) this.#draw(scene, now);
    });
  }

  /** Gives the canvas one pixel for each of the screen's, and reports whether it has any. */
  #fitPixels() {
    const width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    const height = Math.round(this.canvas.clientHeight * devicePixelRatio);
    if (width !== this.canvas.width || height !== this.canvas.height) Object.assign(this.canvas, { width, height });
    return width > 0 && height > 0;
  }

  /**
   * @param {Scene} scene
   * @param {number} now
   */
  #draw(scene, now) {
    const { frame, you = 0, closeUp } = scene;
    const [pen, view, look] = [this.#pen, this.#view, lookOf(frame.mode)];
    this.#fetchBonusArt(frame);
    const figures = figuresOf(scene);
    const wrecks = this.#crashes.update(frame, scene.before, now);
    const followed = scene.whole || scene.second ? undefined : this.#follow(frame, you);
    const head = figures.find(({ snake }) => snake === followed)?.shape.segments[0];
    const target = scene.focus ?? head ?? followed?.death?.at;
    view.turned = !scene.whole && isTurned(frame);
    view.aim(this.canvas, frame, target, closeUp ?? (look.follow && followed ? FOLLOWED_CELLS : 0), now);

    pen.resetTransform();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.setTransform(view.transform);
    pen.lineCap = pen.lineJoin = "round";
    pen.save();
    this.#drawGround(look, frame);
    drawObstacles(pen, view, look, frame);
    const named = [...tagsOf(scene, figures), ...(scene.underlay?.(pen) ?? [])];
    const tags = placeTags(pen, view, named, scene.tagSize ?? TAG_PIXELS);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    for (const tag of tags) if (tag.bare) drawTag(pen, tag);
    pen.setTransform(view.transform);
    for (const { snake, age } of wrecks) {
      const shape = shapeOf(frame, { from: [], to: snake.body, progress: 1, gaze: snake.dir });
      const lasting = frame.phase === "over" ? 0.45 : 0;
      this.#drawFigure(look, frame, { snake, shape, gaze: snake.dir }, Math.max(lasting, 0.8 * (1 - age)));
    }
    this.#drawFood(look, scene);
    for (const figure of figures) {
      const { snake } = figure;
      if (figure.marked && snake.alive && !snake.ghost_until) this.#drawRim(figure.shape);
      const blink = reducesMotion() ? 0.45 : 0.45 + 0.3 * Math.sin(now / 55);
      const solid = (snake.away ? 0.5 : 1) * (bonusArt?.solidity(frame, snake, scene.progress) ?? 1);
      this.#drawFigure(look, frame, figure, snake.alive ? solid : blink);
      if (snake.alive && frame.goal?.bonuses) bonusArt?.drawHolder(pen, view, scene, figure);
    }
    for (const { snake, shape, own, marked } of figures) {
      if (own && !reducesMotion()) this.#drawBite(scene, snake);
      if (marked && scene.sought?.includes(snake.id)) drawBeacon(pen, view, shape.segments[0], now);
    }
    pen.restore();
    for (const wreck of wrecks) drawCrash(pen, view, frame, wreck);
    if (scene.intent) drawIntent(pen, snakeOf(frame, you)?.body[0], scene.intent);

    const guided = view.following && !closeUp;
    if (guided) drawFoodPointer(pen, view, frame);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    for (const tag of tags) if (!tag.bare) drawTag(pen, tag);
    if (guided && view.share < MAPLESS_SHARE) drawSmallMap(pen, view, look, frame, followed?.id ?? 0);
  }

  /**
   * A watcher's view stays with one snake until it crashes, then moves to the leader.
   * @param {Frame} frame
   * @param {number} you
   */
  #follow(frame, you) {
    const own = snakeOf(frame, you);
    if (own && !own.benched) return own;
    if (!snakeOf(frame, this.#followed)?.alive) {
      const living = frame.snakes.filter((snake) => snake.alive);
      this.#followed = living.sort((a, b) => b.score - a.score)[0]?.id ?? this.#followed;
    }
    return snakeOf(frame, this.#followed);
  }

  /**
   * Also clips what follows to the board, where snakes slide through its edges.
   * @param {Look} look
   * @param {Frame} frame
   */
  #drawGround(look, frame) {
    const [pen, view] = [this.#pen, this.#view];
    const key = `${frame.mode} ${view.cell}`;
    if (this.#ground?.key !== key) this.#ground = { key, pattern: groundPattern(pen, look, view.cell) };
    if (!view.endless) drawBorder(pen, look, frame);
    pen.fillStyle = this.#ground.pattern;
    pen.beginPath();
    if (view.endless) pen.rect(view.left, view.top, view.right - view.left, view.bottom - view.top);
    else pen.rect(0, 0, frame.width, frame.height);
    pen.fill();
    if (frame.wrap) pen.clip();
  }

  /**
   * New food grows, and eaten food shrinks as the head arrives.
   * @param {Look} look
   * @param {Scene} scene
   */
  #drawFood(look, { before, frame, ...scene }) {
    const progress = reducesMotion() ? 1 : scene.progress;
    const [had, has] = [before, frame].map(({ food }) => new Set(food.map(({ x, y }) => y * frame.width + x)));
    for (const food of before.food) {
      if (!has.has(food.y * frame.width + food.x)) drawFood(this.#pen, this.#view, look, food, 1 - progress);
    }
    for (const food of frame.food) {
      const left = food.until && bonusArt?.millisLeft(frame, food.until, progress);
      drawFood(this.#pen, this.#view, look, food, had.has(food.y * frame.width + food.x) ? 1 : progress, left);
    }
  }

  /**
   * A round without bonuses has no need to fetch their drawings.
   * @param {Frame} frame
   */
  #fetchBonusArt({ goal, food }) {
    if (bonusArt || !(goal?.bonuses || food.some(({ kind }) => kind))) return;
    this.#fetching ??= import("./bonuses.js").then(setBonusArt).then(
      () => this.wake(0),
      () => {},
    );
  }

  /**
   * A ring spreads from the food that the viewer's own snake has just eaten.
   * @param {Scene} scene
   * @param {Snake} snake
   */
  #drawBite({ before, frame, progress }, snake) {
    if (!ate(before, frame, snake)) return;
    const [head] = snake.body;
    this.#view.eachCopy([head], 2, (dx, dy) => {
      const color = `rgb(255 255 255 / ${0.8 * (1 - progress)})`;
      ring(this.#pen, head[0] + dx + 0.5, head[1] + dy + 0.5, 0.5 + 0.8 * progress, color, 0.12);
    });
  }

  /**
   * A white rim tells the viewer's own snake from a crowd, and from others of its colour.
   * @param {Shape} shape
   */
  #drawRim({ spine }) {
    this.#view.eachCopy(spine, 1, (dx, dy) => {
      const moved = spine.map(([x, y]) => /** @type {Cell} */ ([x + dx, y + dy]));
      line(this.#pen, moved, "#ffffff", RIM_WIDTH);
    });
  }

  /**
   * @param {Look} look
   * @param {Frame} frame
   * @param {Figure} figure
   * @param {number} opacity
   */
  #drawFigure(look, frame, { snake, shape, gaze }, opacity) {
    if (opacity === 0) return;
    const pen = this.#pen;
    const seed = (frame.round * 131 + snake.id) * 1009;
    const paint = { ...seatLook(frame, snake.color), seed, alone: frame.snakes.length === 1 };
    this.#view.eachCopy(shape.spine, 1, (dx, dy) => {
      pen.save();
      pen.globalAlpha = opacity;
      pen.translate(dx, dy);
      drawSnake(pen, look, shape, gaze, paint);
      pen.restore();
    });
  }
}

/**
 * @typedef {object} Figure
 * @property {Snake} snake
 * @property {Shape} shape
 * @property {Motion["gaze"]} gaze
 * @property {boolean} [own]
 * @property {boolean} [marked] its colour alone would not tell its player where it is
 */

/**
 * Every snake that is on the board or about to enter it, with the viewer's own last and so on top.
 * @param {Scene} scene
 * @returns {Figure[]}
 */
function figuresOf({ before, frame, progress, you, lead, second }) {
  const leads = new Map([
    [you, lead],
    [second?.you, second?.lead],
  ]);
  const earlier = new Map(before.snakes.map((snake) => [snake.id, snake.body]));
  return frame.snakes
    .filter((snake) => snake.alive || snake.entry?.length)
    .sort((a, b) => Number(leads.has(a.id)) - Number(leads.has(b.id)))
    .map((snake) => {
      const to = snake.alive ? snake.body : /** @type {Cell[]} */ (snake.entry);
      const framed = { from: earlier.get(snake.id) ?? [], to, progress, gaze: snake.dir };
      const motion = (snake.alive && leads.get(snake.id)) || framed;
      const own = leads.has(snake.id);
      const marked = own && (second !== undefined || blendsIn(frame, snake));
      return { snake, shape: shapeOf(frame, motion), gaze: motion.gaze, own, marked };
    });
}

/**
 * @param {Scene} scene
 * @param {Figure[]} figures
 * @returns {Tag[]} the viewer's own first
 */
function tagsOf({ frame, tag, tagsBeneath = false, sought = [] }, figures) {
  return figures.toReversed().flatMap(({ snake, shape: { segments }, own = false }) => {
    const text = tag?.(snake);
    const bare = tagsBeneath && !sought.includes(snake.id);
    return text ? { segments, text, color: seatLook(frame, snake.color).color, own, bare } : [];
  });
}
