// Pips that count as they are tapped. Each also shows its number, so that this works with no voice.

import { diceInHand, dotsAsked } from "./dice.js";
import { byId, say, svg } from "./dom.js";
import { speak } from "./voice.js";

const tray = byId("dice");

/** Counting runs on from one die to the next only where the dice are being added. */
let runsOn = false;

function clear(within) {
  for (const label of within.querySelectorAll(".count")) label.remove();
  for (const pip of within.querySelectorAll(".counted")) pip.classList.remove("counted");
}

export function drawCounting(state, panel) {
  const areAsked = Boolean(dotsAsked(state));
  // Tapping the dots is the first help with counting them.
  const isWanted = state.supports.includes("counting-pips") || (areAsked && state.help && panel === "keypad");
  const isOn = isWanted && diceInHand(state).length > 0 && panel !== "pass";
  tray.classList.toggle("asked", areAsked && panel === "keypad");
  runsOn = state.adds_dice;
  if (!isOn) clear(tray);
  for (const die of tray.querySelectorAll(".die")) {
    const number = die.querySelectorAll("circle").length;
    if (!number) continue;
    die.setAttribute("role", isOn ? "button" : "img");
    if (!areAsked && panel !== "strategy")
      die.setAttribute("aria-label", say(isOn ? "countPips" : "die", { number }));
    if (isOn) die.setAttribute("tabindex", 0);
    else die.removeAttribute("tabindex");
  }
}

function distance(pip, { clientX, clientY }) {
  const { x, y, width, height } = pip.getBoundingClientRect();
  return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
}

/** A pip is smaller than a fingertip, so a tap anywhere on a die counts the nearest that is left. */
function count(event) {
  const die = event.target.closest(".die[role=button]");
  if (!die) return;
  const group = runsOn ? tray : die;
  if (!group.querySelector("circle:not(.counted)")) return clear(group);
  const left = [...die.querySelectorAll("circle:not(.counted)")];
  const [pip] = event.detail ? left.sort((x, y) => distance(x, event) - distance(y, event)) : left;
  if (!pip) return;
  pip.classList.add("counted");
  const number = String(group.querySelectorAll(".counted").length);
  const [x, y] = [pip.cx.baseVal.value, pip.cy.baseVal.value];
  die.append(svg("text", { class: "count", x, y: y + 6 }, number));
  if (!speak(number)) byId("announcer").textContent = number;
}

tray.addEventListener("click", count);
tray.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  count(event);
});
