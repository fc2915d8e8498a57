// A check on the play screen: its start, the dots that fill, and its end. It is never told what was right.

import { drawInstead } from "./board/dice.js";
import { avatar, byId, html, icon, marks, replay, say, update } from "./dom.js";
import { sound } from "./sound/sounds.js";

/** How long the end may keep a match waiting. */
const AWAITED_MS = 4000;

const button = document.querySelector('[data-do="go-on"]');
const enter = document.querySelector('[data-do="enter"]');
const progress = byId("progress");

let hurry = null;

export const isInCheck = ({ quick }) => quick?.why === "check";

/** Notes on the draft that a check has come onto the screen, or left it. `action` is the child's own, if any. */
export function noteCheck(state, before, draft, action) {
  const [was, is] = [Boolean(before) && isInCheck(before), isInCheck(state)];
  const isSameChild = before?.player.id === state.player.id;
  const goesOn = was && is && isSameChild && state.quick.done >= before.quick.done;
  if (is && !goesOn) draft.isBeforeCheck = true;
  if (!was || state.why === "paused") {
    if (!is) draft.isBeforeCheck = false;
    if (state.why === "paused") draft.afterCheck = null;
    return;
  }
  const { done, of } = before.quick;
  if (goesOn) {
    if (state.quick.done === done) return;
    replay(byId("question"), "next");
    sound("tile");
  } else if (action === "answer" && done === of - 1) {
    draft.afterCheck = { player: before.player, done: of, of };
    sound("step");
  } else if (isSameChild && !is && done) draft.afterCheck = { player: before.player, done, of };
}

/** For the panel `check`. */
export function checkLines({ quick }, { afterCheck: ended }) {
  if (ended) return ended.done < ended.of ? [[], [say("checkOver")]] : [[say("keptGoing")], [say("allDone")]];
  return [[say(quick.done ? "checkGoesOn" : "checkBegins")], [say("bestGuess")]];
}

/** Whether the place of the dice is the check's. Dice would be something to count the answer from. */
export function drawCheckCenterpiece(state, draft, panel) {
  const picture = draft.afterCheck ? "heart" : "pencil";
  if (panel === "check") drawInstead(`check ${picture}`, () => [icon(picture, "prize")]);
  else if (panel === "keypad" && isInCheck(state)) drawInstead("check", () => []);
  else return false;
  return true;
}

export function drawCheck(state, draft, panel) {
  const ended = panel === "check" ? draft.afterCheck : null;
  const shown = ended ?? (isInCheck(state) ? state.quick : null);
  document.body.toggleAttribute("data-check", Boolean(shown));
  progress.hidden = !shown;
  enter.dataset.label = shown ? "nextQuestion" : "enter";
  enter.setAttribute("aria-label", say(enter.dataset.label));
  update(enter, [icon(shown ? "next" : "check")]);
  clearTimeout(hurry);
  if (!shown) return;
  const { done, of } = shown;
  update(progress, [marks(done, of)]);
  progress.setAttribute("aria-label", say("questionOf", { number: Math.min(done + 1, of), of }));
  update(button, [icon("next"), html("span", {}, say(ended ? "next" : "ready"))]);
  if (!ended) return;
  // On a shared tablet, the state is already the next child's.
  byId("player").textContent = ended.player.label;
  document.querySelector(".who .avatar").replaceWith(avatar(ended.player));
  if (state.match) hurry = setTimeout(() => button.click(), AWAITED_MS);
}
