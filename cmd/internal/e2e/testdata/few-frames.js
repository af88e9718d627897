// Without a graphics card, painting 60 pictures a second is most of what a browser test costs. This paints 12.

{
  const PERIOD_MS = 83;
  const waiting = new Map();
  let lastID = 0;
  const paint = () => {
    const callbacks = [...waiting.values()];
    waiting.clear();
    for (const callback of callbacks) callback(performance.now());
  };
  globalThis.requestAnimationFrame = (callback) => {
    if (waiting.size === 0) setTimeout(paint, PERIOD_MS);
    waiting.set(++lastID, callback);
    return lastID;
  };
  globalThis.cancelAnimationFrame = (id) => waiting.delete(id);
}
