// The two lines in the middle of the tray: what is going on, and what to do.

import { byId, html, icon, phrase, say, shrinkToFit } from "./dom.js";
import { readingInHand } from "./panel.js";
import { aimOf, resultLines, watchingLines } from "./players.js";

const ROOM = 15;
const ENDED = { lesson: "lessonOver", assignment: "homeworkOver" };

export const askedAs = (reading) => reading.ask ?? reading.text;

/** The reading as an equation, with `answer` in the place of what is unknown. */
function equation({ text, ask }, answer) {
  const [before, after] = (ask ?? `${text} = ?`).split("?");
  return [before, answer, after];
}

const entryOf = (typed) => html("span", { class: "entry" }, ...(typed ? [typed] : []));

function keypadLines(state, draft) {
  const entry = entryOf(draft.typed);
  if (state.phase === "tally") {
    if (state.part) return [[say("addNext")], equation(state.part, entry)];
    return state.sum ? [[say("addUp")], equation({ text: state.sum }, entry)] : [[say("readOff")], [entry]];
  }
  const reading = readingInHand(state, draft);
  if (state.part) return [[say("oneStep", { whole: reading.text })], equation(state.part, entry)];
  return [[say("workItOut")], equation({ ...reading, text: draft.builtText ?? reading.text }, entry)];
}

function tilesLines(state, draft) {
  const make = phrase("make", { target: html("span", { class: "target" }, state.target) });
  const reading = state.readings.find(({ id }) => id === state.reading);
  const limit = state.rules.max_tiles ? ` · ${say("tilesAtMost", { count: state.rules.max_tiles })}` : "";
  // The chosen tiles are written out, but never added up for the child.
  const begun = draft.keyed && !state.movable.includes(Number(draft.keyed)) ? [`${draft.keyed}…`] : [];
  const chosen = [...draft.tiles, ...begun];
  if (chosen.length) return [[chosen.join(" + ") + limit], make];
  const tap = [icon("up"), say("tapTiles") + limit];
  if (!reading) return [tap, make];
  const { value } = state.solved.find(({ id }) => id === reading.id);
  const digits = state.sum ? ` → ${state.sum}` : "";
  return [
    [icon("check"), equation(reading, value).join("") + digits, html("span", { class: "also" }, ...tap)],
    make,
  ];
}

function pickLines(state, draft) {
  const spent = state.phase === "answer" ? state.solved.filter((each) => each.no_move) : [];
  const why = spent.some(({ value }) => value) ? "anotherWorks" : "zero";
  if (!state.ways.length) return [spent.length ? [say(why)] : [], [say("pick")]];
  return [[say(spent.length ? why : "build")], [draft.built.join(" "), entryOf(draft.keyed)]];
}

function rollLines({ last_roll: last, match }) {
  if (match && (!last || (match.shares_board && !last.moved.length)))
    return [[aimOf(match)], [say("yourTurn")]];
  if (!last) return [[say("lowest")], [say("yourTurn")]];
  if (!last.moved.length) return [[say("rollAgain")], [say("yourTurn")]];
  const sum = `${last.made} = ${last.moved.join(" + ")}`;
  return [
    [icon("check"), say("wellDone")],
    [
      last.moved.length > 1
        ? sum
        : say(match?.role === "opener" ? "tileOpen" : "tileDone", { tile: last.made }),
    ],
  ];
}

function overLines(state) {
  if (state.match) return resultLines(state);
  const score = phrase("score", { score: html("span", { class: "target" }, state.score) });
  if (state.result.is_shut) return [[say("score", { score: 0 })], [say("shutTheBox")]];
  return [[say(state.result.is_new_best ? "newBest" : "gameOver")], score];
}

function waitingLines(state, draft) {
  if (state.why === "paused") return [[], [say("paused")]];
  if (state.why === "no-lesson") return [[say(ENDED[draft.ended] ?? state.why)], [say("waiting")]];
  return watchingLines(state);
}

function passLines({ player, seats }, { ended }) {
  const next = seats.length > 1 ? say("passTo", { name: player.label }) : say("moreToPlay");
  return [ended ? [say(ENDED[ended])] : [], [next]];
}

const LINES = {
  keypad: keypadLines,
  tiles: tilesLines,
  pick: pickLines,
  roll: rollLines,
  over: overLines,
  waiting: waitingLines,
  leave: () => [[say("othersStay")], [say("whoLeaves")]],
  pass: passLines,
};

/** The two lines, each a list of texts and elements. */
export const linesFor = (state, draft, panel) => LINES[panel](state, draft);

export function drawQuestion(state, draft, panel) {
  const [context, pieces] = linesFor(state, draft, panel);
  const question = byId("question");
  byId("context").replaceChildren(...context);
  question.replaceChildren(
    ...pieces.filter(Boolean).map((piece) => (piece.tagName ? piece : html("span", {}, piece))),
  );
  // Room is kept for two digits, so that the question does not change size as they are typed.
  const toCome = panel === "keypad" ? Math.max(0, 2 - draft.typed.length) + 1 : 0;
  shrinkToFit(question, question.textContent.length + toCome, ROOM);
}
