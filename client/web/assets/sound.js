// The game's sounds, which are made of oscillators so that there is nothing to download.

import { remember, setting } from "./settings.js";

/**
 * @typedef {[hertz: number, seconds: number, slideTo?: number]} Note
 * @typedef {{wave: OscillatorType, volume: number, notes: Note[]}} Tune
 * @typedef {keyof typeof TUNES} Sound
 */

// biome-ignore format: a tune reads best on one line
/** @satisfies {Record<string, Tune>} */
const TUNES = {
  eat: { wave: "triangle", volume: 0.25, notes: [[520, 0.1, 1040]] },
  bonus: { wave: "triangle", volume: 0.25, notes: [[784, 0.06], [988, 0.06], [1319, 0.16]] },
  shatter: { wave: "square", volume: 0.1, notes: [[1400, 0.18, 350]] },
  crash: { wave: "sawtooth", volume: 0.14, notes: [[200, 0.35, 45]] },
  count: { wave: "sine", volume: 0.25, notes: [[440, 0.14]] },
  go: { wave: "sine", volume: 0.25, notes: [[880, 0.3]] },
  win: { wave: "triangle", volume: 0.25, notes: [[523, 0.11], [659, 0.11], [784, 0.11], [1047, 0.45]] },
  finish: { wave: "triangle", volume: 0.22, notes: [[392, 0.15], [330, 0.15], [262, 0.4]] },
};

/** A note that starts or ends at full volume clicks. */
const ATTACK_SECONDS = 0.008;
const SILENT = 0.001;

/** @type {AudioContext | undefined} */
let context;

/** A browser lets sound start only from a key, a click or a tap, and may stop it again, as for a phone call. */
export function startSoundOnGestures() {
  for (const gesture of ["keydown", "click", "touchend"]) addEventListener(gesture, unlockSound, { capture: true });
}

export function unlockSound() {
  if (isMuted() || typeof AudioContext === "undefined") return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

export function isMuted() {
  return setting("muted") !== "";
}

export function toggleMute() {
  remember("muted", isMuted() ? "" : "yes");
  if (isMuted()) context?.suspend();
  else unlockSound();
}

/**
 * Plays sounds one after another. Those that can't be heard now are dropped, or they would all come at the next tap.
 * @param {Sound[]} sounds
 */
export function play(sounds) {
  if (context?.state !== "running" || isMuted()) return;
  let start = context.currentTime;
  for (const sound of sounds) {
    /** @type {Tune} */
    const { wave, volume, notes } = TUNES[sound];
    for (const [hertz, seconds, slideTo = hertz] of notes) {
      const end = start + seconds;
      const oscillator = new OscillatorNode(context, { type: wave, frequency: hertz });
      oscillator.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(slideTo, end);
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + ATTACK_SECONDS);
      envelope.gain.exponentialRampToValueAtTime(SILENT, end);
      oscillator.connect(envelope).connect(context.destination);
      oscillator.start(start);
      oscillator.stop(end);
      start = end;
    }
  }
}
