// A level opens with its strategy in three taps: the example, then how, then the answer.

import { byId, html, marks, say, update } from "./dom.js";

export const STRATEGY_STEPS = 3;
const BUTTONS = ["showMe", "next", "letsPlay"];

export const isTeaching = (state, draft) => Boolean(state.strategy) && draft.taught < STRATEGY_STEPS;

export const strategyHelp = ({ strategy }, { taught }) =>
  taught ? { text: strategy.how, picture: strategy.picture } : null;

export function drawStrategyButton({ taught }) {
  update(byId("next"), [html("span", {}, say(BUTTONS[taught])), marks(taught, STRATEGY_STEPS)]);
}
