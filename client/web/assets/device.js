// What the page asks of the device that it runs on, and how it holds the screen during a round.

// game.css has the same two queries.
const UPRIGHT_PHONE = matchMedia("(width < 50rem) and (orientation: portrait)");
const SIDEWAYS_PHONE = matchMedia("(height < 32rem) and (orientation: landscape)");
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** Long enough for a browser to act on a new limit of the zoom. */
const UNZOOM_MS = 400;

export function isUpright() {
  return UPRIGHT_PHONE.matches;
}

export function isSmall() {
  return UPRIGHT_PHONE.matches || SIDEWAYS_PHONE.matches;
}

export function reducesMotion() {
  return REDUCED_MOTION.matches;
}

/**
 * Returns a switch that keeps the screen from dimming. Browsers allow that only on HTTPS and localhost.
 * @param {AbortSignal} signal
 * @returns {(wanted: boolean) => void}
 */
export function wakeLock(signal) {
  let wanted = false;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  const apply = () => {
    if (wanted && !document.hidden && !signal.aborted) {
      // A phone that is saving its battery may refuse.
      lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    } else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  };
  // A hidden page loses its lock, and must ask again.
  document.addEventListener("visibilitychange", apply, { signal });
  signal.addEventListener("abort", apply);
  return (on) => {
    wanted = on;
    apply();
  };
}

function isZoomed() {
  return (visualViewport?.scale ?? 1) > 1.01;
}

/** Undoes a pinch. The limit is lifted again at once, since some people need the zoom. */
export function unzoom() {
  const viewport = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=viewport]"));
  const usual = viewport.content;
  if (!isZoomed() || usual.includes("maximum-scale")) return;
  viewport.content = `${usual}, maximum-scale=1`;
  setTimeout(() => Object.assign(viewport, { content: usual }), UNZOOM_MS);
}

/**
 * Gives the element the class "zoomed" while the page is, for browsers that ignore unzoom.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function markZoom(element, signal) {
  const mark = () => element.classList.toggle("zoomed", isZoomed());
  visualViewport?.addEventListener("resize", mark, { signal });
  mark();
}
