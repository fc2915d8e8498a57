// Which controls and which help a state and a draft call for.

import { exampleFor } from "./builder.js";
import { say } from "./dom.js";
import { isTeaching, strategyHelp } from "./strategy.js";

/** The reading whose value is to be typed, if one is settled. */
export function readingInHand(state, draft) {
  if (["answer", "quick"].includes(state.phase) && state.readings.length === 1) return state.readings[0];
  if (state.phase === "tiles" && draft.picked === state.reading) return undefined;
  return state.readings.find((reading) => reading.id === draft.picked);
}

export function panelFor(state, draft) {
  if (draft.isLeaving) return "leave";
  if (draft.isPassing) return "pass";
  if (isTeaching(state, draft)) return "strategy";
  if (state.phase === "tally" || readingInHand(state, draft)) return "keypad";
  if (state.phase === "answer" || (state.phase === "tiles" && draft.isRepicking)) return "pick";
  return state.phase;
}

export function helpShowing(state, draft, panel) {
  if (panel === "strategy") return strategyHelp(state, draft);
  if (panel === "pick" && draft.wantsExample)
    return { text: say("tryBuilding", exampleFor(state, draft.built)) };
  if (panel !== "keypad" && panel !== "tiles") return null;
  // Help is about the server's question, so it is put away while the child looks at another.
  const help = state.phase === "tiles" && panel !== "tiles" ? null : state.help;
  const reading = state.part ? undefined : readingInHand(state, draft);
  const picture = help?.picture ?? (reading ?? state).picture;
  if (help) return { ...help, picture };
  return picture
    ? { picture, text: reading?.first_part && say("startWith", { part: reading.first_part }) }
    : null;
}
