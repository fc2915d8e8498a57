// Puts the screen into sentences, for a screen reader and for reading aloud. Only news is told.

import { isSpent, nextTokens } from "../board/builder.js";
import { dotsAsked, dotsLabel } from "../board/dice.js";
import { byId, html, say, words } from "../dom.js";
import { demonstration } from "../help/guide.js";
import { helpShowing } from "../help/help.js";
import { leavingLine } from "../leaving.js";
import { panelFor } from "../panel.js";
import { askedAs, linesFor } from "../question.js";
import { allowVoice, readAloud, speak } from "./voice.js";

/** The sentences that describe the screen as it last was, and whose screen it was. */
let told = [];
let listener = null;

/** Voices skip some signs and misread others. A parenthesis at the very start is clear from a pause. */
const inWords = (text) =>
  text
    .replace(/(^|: )\(([^()]*)\)/g, "$1$2,")
    .replace(/[+−×÷=→()]|(?:^| )\?/g, (sign) => ` ${words().signs[sign.trim()]} `)
    .replace(/ ·/g, ".")
    .replace(/\s+/g, " ")
    .replace(/ ([,.])/g, "$1")
    .trim();

function textOf(piece) {
  if (piece.dataset?.said !== undefined) return piece.dataset.said;
  if (piece.matches?.(".entry")) return " ? ";
  return piece.matches?.(".also") ? `. ${piece.textContent}` : (piece.textContent ?? piece);
}

const sentence = (text) => inWords(text).replace(/([^.!?…])$/, "$1.");

function choices(state, draft) {
  if (state.ways.length) return nextTokens(state, draft.built).join(", ");
  return state.readings
    .filter((each) => !isSpent(state, each))
    .map((each) => inWords(askedAs(each)))
    .join("; ");
}

function tilesToMove({ match, movable }) {
  const tiles = movable.join(", ");
  return say(match?.role === "opener" ? "tilesToOpen" : "openTiles", { tiles });
}

function describe(state, draft, panel) {
  const untouched = { ...draft, typed: "", tiles: [], keyed: "" };
  const [context, question] = linesFor(state, untouched, panel).map((line) => line.map(textOf).join(""));
  const isAsking = ["pick", "keypad", "tiles"].includes(panel);
  const help = helpShowing(state, draft, panel) ?? demonstration(state, panel);
  const hasBoard =
    panel === "tiles" ||
    (panel === "keypad" && state.is_matching) ||
    (panel === "keypad" && state.phase === "tally" && state.rules.line);
  const sentences = (texts) => texts.filter(Boolean).map(sentence);
  if (panel === "strategy")
    return {
      dice: [],
      context: sentences([context]),
      question: sentences(draft.taught === 1 ? [question, help.text] : [question]),
      board: [],
    };
  // A check's start or end stands in front of whatever comes next.
  if (panel === "check")
    return { dice: [], context: [], question: sentences([context, question]), board: [] };
  const dots = dotsAsked(state);
  return {
    dice: sentences([
      isAsking &&
        !dots &&
        !state.is_young &&
        state.dice.length &&
        say("rolled", { dice: state.dice.join(", ") }),
    ]),
    context: sentences([context]),
    question: sentences([
      help?.text,
      help?.said,
      question,
      panel === "pick" && choices(state, draft),
      leavingLine(state, panel),
    ]),
    board: sentences([hasBoard && tilesToMove(state), panel === "keypad" && dots && dotsLabel(dots)]),
  };
}

function announce(sentences) {
  // A new element is announced even when its words are the same as the last one's.
  if (sentences.length) byId("announcer").replaceChildren(html("p", {}, sentences.join(" ")));
}

/** `action` is the child's own, if this state is the answer to one. */
export function narrate(state, draft, action = null) {
  const panel = panelFor(state, draft);
  const { dice, context, question, board } = describe(state, draft, panel);
  const isTry = action !== null && state.right !== undefined;
  if (listener !== state.player.id) told = [];
  // Safari is silent until a tap, so a strategy's first tap tells its beginning again.
  if (panel === "strategy" && draft.taught === 1 && !told.includes(question[1])) told = [];
  // After a try the question is put again, even if it is the same one.
  const news = [...dice, ...context, ...question, ...board].filter(
    (each) => !told.includes(each) || (isTry && question.includes(each)),
  );
  if (isTry && action !== "help") news.unshift(say(state.right ? "right" : "notYet"));
  [told, listener] = [[...dice, ...context, ...question, ...board], state.player.id];
  announce(news);
  allowVoice(state, panel === "strategy" || panel === "check");
  // A child who is read to can see the tiles and the dots.
  readAloud(news.filter((each) => !board.includes(each)).join(" "), [...context, ...question].join(" "));
}

/** For a change to what is typed or chosen. */
export function narrateDraft(state, draft) {
  const chosen = draft.tiles.length ? say("chosen", { tiles: draft.tiles.join(", ") }) : "";
  if (state.is_young) speak(inWords(draft.tiles.join(" + ") || draft.typed));
  announce([(panelFor(state, draft) === "tiles" ? chosen : draft.typed) || say("nothing")]);
}
