// Second chances: how many are left, and how far through one a child is.

import { byId, html, icon, marks, range, say, update } from "./dom.js";

export function drawChances({ rules, second_chances: left }) {
  const [tab, all] = [byId("chances"), rules?.second_chances ?? 0];
  tab.hidden = !all;
  tab.setAttribute("aria-label", say("chancesLeft", { count: left }));
  update(
    tab,
    range(all).map((index) => icon("clover", index < left ? "" : "used")),
  );
}

/** The marks lead to a die, since the next roll is what the questions earn. */
export function chanceBanner({ done, of }) {
  const said = `${say("secondChance")}. ${say("questionOf", { number: done + 1, of })}. `;
  return html(
    "span",
    { class: "banner", role: "img", "aria-label": said.trim(), "data-said": said },
    icon("clover"),
    say("secondChance"),
    marks(done, of),
    icon("dice"),
  );
}

/** On a shared board it may be a partner who used the chance. */
export const hasJustEarnedRoll = ({ last_roll, second_chances, rules, match }) =>
  !last_roll && second_chances < rules.second_chances && !match?.shares_board;
