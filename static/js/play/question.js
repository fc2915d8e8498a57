// The two lines in the middle of the tray: what is going on, and what to do.

import { dotsInLine, MOST_DOTS } from "./board/dots.js";
import { inGroups } from "./board/tables.js";
import { chanceBanner, hasJustEarnedRoll } from "./chances.js";
import { checkLines, isInCheck } from "./checks.js";
import { byId, html, icon, phrase, say, shrinkToFit } from "./dom.js";
import { endingLines } from "./ending.js";
import { stepLine } from "./help/help.js";
import { STRATEGY_STEPS } from "./help/strategy.js";
import { KINDS } from "./kinds.js";
import { rollsItself } from "./pace.js";
import { readingInHand } from "./panel.js";
import { aimOf, resultLines, watchingLines } from "./players.js";
import { takesOneTap } from "./young.js";

const ROOM = 15;

export const askedAs = (reading) => reading.ask ?? reading.text;

/** The reading as an equation, with `answer` in the place of what is unknown. */
function equation({ text, ask }, answer) {
  const [before, after] = (ask ?? `${text} = ?`).split("?");
  return [before, answer, after];
}

const entryOf = (typed) => html("span", { class: "entry" }, ...(typed ? [typed] : []));

const dotsLine = (dots, count = dots) => phrase("dots", { count }, dots);

function asking(reading, entry) {
  if (!reading.dots) return equation(reading, entry);
  entry.dataset.said = "";
  return [say("howMany"), entry];
}

const begunLine = ({ begun }) => (begun ? [icon(KINDS[begun].icon), say(KINDS[begun].begun)] : null);

function strategyLines({ strategy }, draft) {
  const name = [icon("bulb"), strategy.name];
  if (draft.taught < STRATEGY_STEPS - 1) return [name, asking(strategy, entryOf(""))];
  const answer = html("span", { class: "target" }, strategy.answer);
  return [name, strategy.dots ? dotsLine(strategy.dots, answer) : equation(strategy, answer)];
}

function keypadLines(state, draft) {
  const entry = entryOf(draft.typed);
  if (state.phase === "tally") {
    if (state.part) return [[say("addNext")], equation(state.part, entry)];
    return state.sum ? [[say("addUp")], equation({ text: state.sum }, entry)] : [[say("readOff")], [entry]];
  }
  const reading = readingInHand(state, draft);
  if (isInCheck(state)) return [[], equation(reading, entry)];
  if (state.is_matching) return [[icon("up"), say("matchIt")], asking(reading, entry)];
  const banner = state.quick ? [chanceBanner(state.quick)] : null;
  if (state.part) {
    const step = stepLine(state.part, reading);
    return [[...(banner ?? []), step], equation(state.part, entry)];
  }
  return [
    banner ?? [say(reading.dots ? "countThem" : "workItOut")],
    asking({ ...reading, text: draft.builtText ?? reading.text }, entry),
  ];
}

function targetOf({ target, is_young }) {
  if (!is_young || target > MOST_DOTS) return html("span", { class: "target" }, target);
  return html("span", { class: "target with-dots" }, target, dotsInLine(target));
}

function tilesLines(state, draft) {
  const already = state.match?.role === "opener" ? "alreadyOpen" : "alreadyShut";
  if (draft.isAlreadyShut) return [[], phrase(already, { tile: targetOf(state) })];
  const make = phrase("make", { target: targetOf(state) });
  const reading = state.readings.find(({ id }) => id === state.reading);
  const limit =
    state.rules.max_tiles && !state.is_young
      ? ` · ${say("tilesAtMost", { count: state.rules.max_tiles })}`
      : "";
  // The chosen tiles are written out, but never added up for the child.
  const begun = draft.keyed && !state.movable.includes(Number(draft.keyed)) ? [`${draft.keyed}…`] : [];
  const chosen = [...draft.tiles, ...begun];
  if (chosen.length) return [[chosen.join(" + ") + limit], make];
  const tap = [icon("up"), say(takesOneTap(state) ? "tapTile" : "tapTiles") + limit];
  if (!reading) return [tap, make];
  const { value } = state.solved.find(({ id }) => id === reading.id);
  const digits = state.sum ? ` → ${state.sum}` : "";
  const found = reading.dots ? dotsLine(value) : equation(reading, value);
  return [[icon("check"), found.join("") + digits, html("span", { class: "also" }, ...tap)], make];
}

function pickLines(state, draft) {
  const spent = state.phase === "answer" ? state.solved.filter((each) => each.no_move) : [];
  const why = spent.some(({ value }) => value) ? "anotherWorks" : "zero";
  if (!state.ways.length) return [spent.length ? [say(why)] : [], [say("pick")]];
  return [[say(spent.length ? why : "build")], [draft.built.join(" "), entryOf(draft.keyed)]];
}

function rollLines(state, draft) {
  const { last_roll: last, match } = state;
  if (draft.begun) {
    const aim = match ? [html("span", { class: "also below" }, aimOf(match))] : [];
    return [[...begunLine(draft), ...aim], [say("yourTurn")]];
  }
  const next = [say(rollsItself(state, draft) ? "diceComing" : "yourTurn")];
  if (hasJustEarnedRoll(state)) return [[icon("check"), say("earnedRoll")], next];
  if (match && (!last || (match.shares_board && !last.moved.length))) return [[aimOf(match)], next];
  if (!last) return [[say("lowest")], [say("yourTurn")]];
  if (!last.moved.length) return [[say("rollAgain")], next];
  const { table } = state.rules;
  const moved = table ? [...last.moved].reverse() : last.moved;
  const sum = `${last.made} = ${moved.join(" + ")}`;
  return [
    [icon("check"), table ? inGroups(moved, table) : say("wellDone")],
    [
      last.moved.length > 1
        ? sum
        : say(match?.role === "opener" ? "tileOpen" : "tileDone", { tile: last.made }),
    ],
  ];
}

function waitingLines(state, draft) {
  if (state.why === "paused") return [[], [say("paused")]];
  if (state.why === "no-lesson") return [[say(KINDS[draft.ended]?.ended ?? state.why)], [say("waiting")]];
  const [context, line] = watchingLines(state);
  return [context.length ? context : (begunLine(draft) ?? []), line];
}

function passLines({ player, seats }, draft) {
  const news = draft.ended ? [say(KINDS[draft.ended].ended)] : (begunLine(draft) ?? []);
  if (seats.length > 1) return [news, [say("passTo", { name: player.label })]];
  return [news, [say(KINDS[draft.begun]?.begun ?? "moreToPlay")]];
}

const LINES = {
  keypad: keypadLines,
  tiles: tilesLines,
  pick: pickLines,
  roll: rollLines,
  rescue: ({ quick }) => [[say("toEarnRoll", { count: quick.of })], [say("rescued")]],
  over: (state) => (state.match ? resultLines(state) : endingLines(state)),
  waiting: waitingLines,
  leave: () => [[say("othersStay")], [say("whoLeaves")]],
  pass: passLines,
  strategy: strategyLines,
  check: checkLines,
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
  const toCome = panel === "keypad" || panel === "strategy" ? Math.max(0, 2 - draft.typed.length) + 1 : 0;
  // Letters are wider than an equation's spaces and signs.
  const isInWords = Boolean(question.querySelector(".entry[data-said]"));
  shrinkToFit(
    question,
    question.textContent.length +
      Math.min(5, question.querySelectorAll("circle").length) +
      toCome +
      2 * isInWords,
    ROOM,
  );
}
