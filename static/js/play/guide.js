// In a child's first game and in a strategy, a hand points at what to tap next. It never gives an answer that the ladder has not.

import { byId } from "./dom.js";

const guide = byId("guide");
let target = null;

/** Once the ladder has told the tiles: one that is chosen but not among them, or the other way round. */
function tileToChange() {
  if (!document.querySelector(".tile.glow")) return null;
  return document.querySelector('.tile[aria-pressed="true"]:not(.glow), .tile.glow[aria-pressed="false"]');
}

function nextFor(state, panel) {
  const controls = document.querySelector(`.panel[data-panel="${panel}"]`);
  const main = controls.querySelector("[data-main]");
  const told = controls.querySelector(".glow") ?? tileToChange();
  if (told) return told;
  if (["roll", "pass", "strategy"].includes(panel)) return main;
  if (panel === "pick") return controls;
  if (panel !== "keypad" && panel !== "tiles") return null;
  if (!main.disabled) return main;
  // Stuck twice over: one more tap on the bulb shows the way, which may be "Can't make it".
  if (state.help?.level === 2) return controls.querySelector('[data-do="help"]');
  return panel === "tiles" ? byId("rack") : controls;
}

function place() {
  guide.hidden = !target;
  if (!target) return;
  const [at, box] = [target.getBoundingClientRect(), byId("box").getBoundingClientRect()];
  const edges = { left: at.left - box.left, top: at.top - box.top, width: at.width, height: at.height };
  for (const [name, pixels] of Object.entries(edges)) guide.style[name] = `${pixels}px`;
  guide.dataset.at = target.matches("button") ? "button" : target.matches(".rack") ? "rack" : "controls";
}

export function drawGuide(state, panel) {
  target = state.first_game || panel === "strategy" ? nextFor(state, panel) : null;
  place();
}

new ResizeObserver(place).observe(byId("box"));
