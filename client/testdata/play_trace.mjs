// Feeds a trace to the browser's lead, and prints what it draws and sends, in the words of trace_test.go.

import { readFileSync } from "node:fs";
import { Pilot } from "../web/assets/net/pilot.js";
import { applyStep } from "../web/assets/protocol/step.js";

const DRAW_EVERY_MS = 16;
const pilot = new Pilot();
const report = [];
let frame;

function draw(now) {
  if (!frame) return;
  const led = pilot.draw(now);
  const drawn = led ? `${led.ahead} ahead, ${led.gaze}, ${JSON.stringify(led.body)}` : `no snake, late ${pilot.lateCrash}`;
  report.push(`${now} ms: ${drawn}`);
}

function feed(kind, content, now) {
  if (kind === "key") {
    report.push(`key ${content}: tag ${pilot.steer(content)}`);
    return;
  }
  const message = kind === "step" ? applyStep(frame, Buffer.from(content, "hex")) : JSON.parse(content);
  if (message.type === "joined") pilot.restart(message.you);
  if (message.type === "timing") pilot.timing(message);
  if (message.type === "frame") {
    frame = message;
    pilot.observe(frame, now);
  }
}

let nextDraw = DRAW_EVERY_MS;
for (const [, time, kind, content] of readFileSync(process.argv[2], "utf8").matchAll(/^(\S+) (\S+) (.*)$/gm)) {
  for (; nextDraw <= Number(time); nextDraw += DRAW_EVERY_MS) draw(nextDraw);
  feed(kind, content, Number(time));
}
console.log(report.join("\n"));
