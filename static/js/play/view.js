// Draws a state and a draft. It decides nothing about the game.

import { drawDice, drawExample, drawInstead } from "./board/dice.js";
import { drawRack } from "./board/rack.js";
import { drawReadings } from "./board/readings.js";
import { drawChances, luckyClover } from "./chances.js";
import { drawCheck, drawCheckCenterpiece } from "./checks.js";
import { avatar, byId, html, icon, range, replay, say, update } from "./dom.js";
import { drawCounting } from "./help/counting.js";
import { drawGuide } from "./help/guide.js";
import { drawHelp, helpShowing } from "./help/help.js";
import { drawStrategyButton } from "./help/strategy.js";
import { drawKind, KINDS } from "./kinds.js";
import { drawLeaving } from "./leaving.js";
import { rollsItself } from "./pace.js";
import { panelFor } from "./panel.js";
import { drawPlayers, mover } from "./players.js";
import { drawQuestion } from "./question.js";
import { drawWorld } from "./world.js";
import { drawChosen, drawYoung } from "./young.js";

const CONFETTI = ["#ffcb3d", "#ff8fa3", "#8fe3ff", "#fff6e2", "#b7f08b"];

const buttons = (name) => document.querySelectorAll(`[data-do="${name}"]`);

function drawChip(id, text) {
  byId(id).hidden = !text;
  byId(id).lastElementChild.textContent = text ?? "";
}

function drawHeader({ player, best_so_far, goal, supports }) {
  byId("player").textContent = player.label;
  document.querySelector(".who .avatar").replaceWith(avatar(player));
  document.body.dataset.supports = supports.join(" ");
  drawChip("best", best_so_far === null ? null : say("best", { score: best_so_far }));
  drawChip("goal", goal && say(goal.done < goal.of ? "goal" : "goalReached", goal));
}

function drawOffers({ offers }) {
  const offered = offers.map((offer, index) =>
    html(
      "button",
      { class: "big", "data-offer": index, "aria-pressed": offer.chosen },
      offer.text,
      html("small", {}, say("tiles", { count: offer.tiles })),
    ),
  );
  update(byId("offers"), offered);
}

function prizesFor(state) {
  if (state.why === "paused") return ["eyes"];
  if (state.phase !== "over") return [];
  if (state.result.is_shut) return ["star", "trophy", "star"];
  return (state.match ? state.result.has_won : state.result.is_new_best) ? ["trophy"] : ["star"];
}

function drawCenterpiece(state, draft, panel) {
  if (drawCheckCenterpiece(state, draft, panel)) return;
  const watched = state.why === "turn" || state.why === "others" ? mover(state) : null;
  const pictured = panel === "pass" ? state.player : watched;
  const coming = panel === "pass" && state.seats.length === 1 && KINDS[draft.begun];
  const drawIcon = (name) => drawInstead(name, () => [icon(name, "prize")]);
  if (panel === "leave") drawIcon("door");
  else if (coming) drawIcon(coming.icon);
  else if (panel === "rescue") drawInstead("clover", () => [luckyClover()]);
  else if (panel === "strategy") drawExample(state);
  else if (state.is_young && panel === "tiles" && draft.tiles.length) drawChosen(draft);
  else if (watched?.working?.dice.length) drawDice(state, watched.working.dice);
  else if (pictured) drawInstead(`player ${pictured.id}`, () => [avatar(pictured)]);
  else if (["roll", "answer", "tiles", "quick"].includes(state.phase)) drawDice(state);
  else drawInstead(`${prizesFor(state)}`, () => prizesFor(state).map((name) => icon(name, "prize")));
}

/** Once the answer has been told, its keys glow in turn, for a child who cannot read the telling. */
function drawNextKey(answer, typed) {
  const next = answer && (answer.startsWith(typed) ? answer[typed.length] : "erase");
  for (const key of document.querySelectorAll(".key"))
    key.classList.toggle("glow", (key.dataset.digit ?? key.dataset.do) === next);
}

/** For a change to what is typed or chosen: only what that can affect. */
export function drawDraft(state, draft) {
  const panel = panelFor(state, draft);
  const answer = helpShowing(state, draft, panel)?.answer;
  drawQuestion(state, draft, panel);
  drawCenterpiece(state, draft, panel);
  drawCounting(state, panel);
  drawYoung(state, draft, panel, answer);
  const isMatching = panel === "keypad" && state.is_matching;
  drawRack(state, {
    canChoose: isMatching || (panel === "tiles" && !draft.isAlreadyShut),
    knocked: draft.isAlreadyShut && state.target,
    showsMultiples: panel === "tiles",
    chosen: draft.tiles,
    glowing: Array.isArray(answer) ? answer : isMatching ? [answer] : [],
  });
  buttons("enter")[0].disabled = !draft.typed;
  buttons("shut")[0].disabled = !draft.tiles.length;
  buttons("no-move")[0].classList.toggle("glow", answer === "no-move");
  drawNextKey(
    typeof answer === "number" && !isMatching && !state.cards.length ? String(answer) : null,
    draft.typed,
  );
  drawGuide(state, panel, draft);
}

export function draw(state, draft) {
  const panel = panelFor(state, draft);
  for (const element of document.querySelectorAll(".panel")) element.hidden = element.dataset.panel !== panel;
  for (const button of buttons("repick")) button.hidden = state.readings.length < 2;
  if (panel === "pick") drawReadings(state, draft);
  if (panel === "strategy") drawStrategyButton(draft);
  byId("cannot").textContent = say("cannot", { target: state.target });
  drawHeader(state);
  const isRolling = rollsItself(state, draft);
  document.body.toggleAttribute("data-rolling", isRolling);
  byId("roll").textContent = say(isRolling ? "rolling" : "roll");
  byId("shut").textContent = say(state.match?.role === "opener" ? "open" : "shut");
  byId("again").textContent = say(
    state.phase === "over" && state.result.has_next_round ? "nextRound" : "again",
  );
  buttons("practice")[0].hidden = state.why !== "others";
  byId("hourglass").hidden = state.why === "others";
  drawOffers(state);
  drawPlayers(state);
  drawChances(state);
  drawKind(state);
  drawLeaving(state, draft, panel);
  drawHelp(state, draft, panel);
  drawWorld(state, draft, panel);
  drawCheck(state, draft, panel);
  drawDraft(state, draft);
  Object.assign(document.body.dataset, { panel, step: state.step });
}

export const isWin = ({ result }) => Boolean(result?.is_shut || result?.has_won);

export function celebrate(state) {
  for (const each of document.querySelectorAll("#question, .banner")) replay(each, "right");
  if (!isWin(state)) return;
  const stars = range(36).map((index) => {
    const star = icon("star");
    const reach = 22 + (index % 4) * 9;
    star.style.setProperty("--x", `${Math.cos(index) * reach}vw`);
    star.style.setProperty("--y", `${Math.sin(index) * reach}vh`);
    star.style.setProperty("--color", CONFETTI[index % CONFETTI.length]);
    return star;
  });
  byId("confetti").replaceChildren(...stars);
}
