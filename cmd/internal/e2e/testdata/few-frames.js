// Without a graphics card, painting 60 pictures a second is most of what a browser test costs. This paints 12.

{
  const PERIOD_MS = 83;
  globalThis.requestAnimationFrame = (paint) =>
    setTimeout(() => paint(performance.now()), PERIOD_MS + 1 - (performance.now() % PERIOD_MS));
  globalThis.cancelAnimationFrame = (id) => clearTimeout(id);
}
