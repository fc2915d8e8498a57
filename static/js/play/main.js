// The play screen: what each command does to the draft, or sends to the server.

import { build, buildByKey } from "./board/builder.js";
import { diceRules, isTumbling, tumble } from "./board/dice.js";
import { hasJustEarnedRoll } from "./chances.js";
import { isInCheck, noteCheck } from "./checks.js";
import { Connection } from "./connection.js";
import { byId, switchLanguage } from "./dom.js";
import { Draft } from "./draft.js";
import { nudge } from "./help/help.js";
import { listen, restoreFocus, showSending } from "./input.js";
import { noteChange } from "./kinds.js";
import { endTurn, leave, listenForLeaving } from "./leaving.js";
import { showOffline } from "./offline.js";
import { goOn, keepPace, notePace } from "./pace.js";
import { panelFor, readingInHand } from "./panel.js";
import { toggleMute } from "./sound/mute.js";
import { narrate, narrateDraft } from "./sound/narration.js";
import { allowSounds, sound } from "./sound/sounds.js";
import { celebrate, draw, drawDraft, isWin } from "./view.js";
import { showVerdict, takesOneTap } from "./young.js";

const TOO_SOON_MS = 300;

const box = byId("box");
let draft = null;
/** Who has the tablet in their hands, when several share it. */
let holder = null;
let isLeaving = false;
let lastAction = null;
let lastValue = null;
let hasRolledItself = false;

const server = new Connection(box.dataset.api, {
  onState(state, before) {
    // Someone has signed in from another tab, and this page's forms are no longer theirs.
    if (before && before.csrf !== state.csrf) return location.reload();
    // The teacher has given the child a language that this page came without. The draft outlives the reload.
    if (!switchLanguage(state.language)) return location.reload();
    const missed = [...(draft?.missed ?? []), lastValue];
    if (!draft || state.step !== before?.step || state.player.id !== before.player.id)
      draft = new Draft(state);
    if (lastAction && state.right === false && state.part?.index === before.part?.index)
      draft.missed = missed;
    if (lastAction === "answer" && before.is_matching && state.phase === "tiles") {
      // One tap on the matching tile is both the answer and the move.
      if (state.movable.includes(state.target))
        return send({ action: "move", tiles: [state.target], by_itself: true });
      draft.isAlreadyShut = true;
    }
    if (!isInCheck(state)) noteChange(state, draft, lastAction);
    noteCheck(state, before, draft, lastAction);
    notePace(state, before, draft, lastAction);
    if (lastAction === "roll") draft.wasUnasked = hasRolledItself;
    if (before?.phase === "waiting") draft.restartClock();
    const isActing = state.phase !== "waiting" && state.phase !== "over";
    if (state.seats.length === 1) holder = state.player.id;
    draft.isPassing =
      isActing && ((state.seats.length > 1 && holder !== state.player.id) || Boolean(draft.ended));
    isLeaving &&= state.seats.length > 1;
    draft.isLeaving = isLeaving;
    allowSounds(state);
    showSending(false);
    draw(state, draft);
    if (state.right) {
      celebrate(state);
      sound(tuneFor(state, draft));
    }
    if (before?.why === "turn" && isActing) sound("step");
    if (state.right === false) nudge();
    if (state.is_young && state.right !== undefined && lastAction !== "help") showVerdict(state.right);
    restoreFocus();
    narrate(state, draft, lastAction);
    lastAction = null;
  },
  onOffline: showOffline,
  onSignedOut: () => location.replace(box.dataset.home),
});

function tuneFor(state, draft) {
  if (isWin(state)) return "win";
  if (draft.isRescued || hasJustEarnedRoll(state)) return "chance";
  return state.quick ? "step" : "right";
}

function send(action) {
  showSending(true);
  [lastAction, lastValue] = [action.action, action.value];
  server.send(action);
}

const sendTry = (action) => send({ ...action, ms: draft.stopClock() });

function changeDraft(change, redraw = drawDraft) {
  change();
  draft.save();
  redraw(server.state, draft);
  restoreFocus();
  (redraw === draw ? narrate : narrateDraft)(server.state, draft);
}

function enter(state, value = Number(draft.typed)) {
  const answer = { value, part: state.part?.index };
  if (state.phase === "tally") sendTry({ action: "tally", ...answer });
  else sendTry({ action: "answer", reading: readingInHand(state, draft).id, ...answer });
}

/** One tap is the whole answer, so a tap that was meant to hurry the screen before it must not count. */
function enterAtOnce(state, value) {
  if (!draft.wasUnasked || draft.age > TOO_SOON_MS) enter(state, value);
}

function chooseTile(state, tile) {
  if (takesOneTap(state)) sendTry({ action: "move", tiles: [tile] });
  else changeTiles(() => draft.toggle(tile));
}

function noMove(state) {
  const action = { action: "no-move", adds_up: state.is_young || undefined };
  if (draft.isAlreadyShut) send({ ...action, by_itself: true });
  else sendTry(action);
}

function changeTiles(change) {
  sound("tile");
  changeDraft(change);
}

function askWhoLeaves(isAsking) {
  isLeaving = isAsking;
  document.activeElement.blur();
  if (draft) changeDraft(() => Object.assign(draft, { isLeaving }), draw);
}

const buildWithKey = (state, key) => changeDraft(() => buildByKey(state, draft, key), draw);

const help = (state) => sendTry({ action: "help", reading: readingInHand(state, draft)?.id });
const repick = () => changeDraft(() => draft.pick(null), draw);

function throwDice() {
  if (!isTumbling()) sound("roll");
  tumble(diceRules(server.state));
}

function roll(isByItself) {
  hasRolledItself = isByItself;
  send({ action: "roll" });
}

function endRescue(isByItself) {
  draft.restartClock();
  draft.wasUnasked = isByItself;
  changeDraft(() => Object.assign(draft, { isRescued: false }), draw);
}

/** By panel, so that a command that has no place on the screen does nothing. */
const COMMANDS = {
  roll: {
    roll() {
      throwDice();
      roll(false);
    },
    offer: (_state, variant) => send({ action: "choose", variant }),
  },
  pick: {
    pick: (_state, reading) => changeDraft(() => draft.pick(reading), draw),
    token: (state, token) => changeDraft(() => build(state, draft, token), draw),
    digit: buildWithKey,
    sign: buildWithKey,
    erase: () => changeDraft(() => draft.unbuild(), draw),
    help: () => changeDraft(() => Object.assign(draft, { wantsExample: true }), draw),
  },
  keypad: {
    digit: (_state, digit) => changeDraft(() => draft.type(digit)),
    erase: () => changeDraft(() => draft.erase()),
    enter,
    card: enterAtOnce,
    tile: enterAtOnce,
    help,
    repick,
  },
  tiles: {
    tile: chooseTile,
    digit: (state, digit) => draft.isAlreadyShut || changeTiles(() => draft.keyTile(digit, state)),
    sign: () => changeDraft(() => Object.assign(draft, { keyed: "" })),
    erase: (state) => changeDraft(() => draft.unkeyTile(state)),
    shut: () => sendTry({ action: "move", tiles: draft.tiles }),
    "no-move": noMove,
    help,
    repick,
  },
  pass: {
    ready(state) {
      holder = state.player.id;
      goOn();
      draft.restartClock();
      // What follows something that has ended has just been named.
      const begun = draft.ended && state.seats.length === 1 ? null : draft.begun;
      changeDraft(() => Object.assign(draft, { isPassing: false, ended: null, begun }), draw);
    },
  },
  check: {
    "go-on"() {
      draft.restartClock();
      const seen = draft.afterCheck ? { afterCheck: null } : { isBeforeCheck: false };
      changeDraft(() => Object.assign(draft, seen), draw);
    },
  },
  strategy: { next: () => changeDraft(() => Object.assign(draft, { taught: draft.taught + 1 }), draw) },
  rescue: { hurry: () => endRescue(false) },
  leave: { stay: () => askWhoLeaves(false) },
  waiting: { practice: () => send({ action: "practice" }) },
  over: { again: () => send({ action: "again" }) },
};

listen(box, (name, value) => {
  if (name === "leave") (isLeaving ? leave : endTurn)(server, value);
  else if (draft && !server.sending) COMMANDS[panelFor(server.state, draft)]?.[name]?.(server.state, value);
});

listenForLeaving(server, askWhoLeaves);

keepPace(() => (draft && !server.sending ? [server.state, draft] : undefined), {
  redraw: () => draw(server.state, draft),
  throwDice,
  roll: () => roll(true),
  endRescue: () => endRescue(true),
  noMove: () => noMove(server.state),
});

byId("mute").addEventListener("click", () => {
  toggleMute(server.state);
  allowSounds(server.state);
  if (draft) narrate(server.state, draft);
  sound("tile");
});

// A trial opens in a tab of its own. Where that cannot be closed, the link is followed.
document.querySelector("[data-close]")?.addEventListener("click", () => window.close());

server.start();
