// Lessons, homework and practice: which a child is in, and what they are told when that changes.

import { byId, icon, say, update } from "./dom.js";

/** For each kind: its icon, and the keys of its label and of what is said as it begins and ends. */
export const KINDS = {
  lesson: { icon: "play", begun: "lessonBegun", ended: "lessonOver" },
  assignment: { icon: "home", label: "homework", begun: "homeworkBegun", ended: "homeworkOver" },
  practice: { icon: "sprout", label: "practiceLabel", begun: "practiceBegun" },
};

/** What each child on the tablet was last playing. */
const lessons = new Map();

/** Notes on the draft what has ended or begun. `action` is the child's own, if this state is the answer to one. */
export function noteChange({ player, lesson }, draft, action) {
  const before = lessons.get(player.id);
  lessons.set(player.id, lesson);
  const isCalled = lesson?.kind === "lesson" && lesson.is_running;
  if (isCalled) draft.ended = null;
  if (!before || before.id === lesson?.id) return;
  // Going on from a game's result to other homework is the child's own doing.
  const hasGoneOn = action === "again" && lesson && before.kind === "assignment";
  if (!isCalled && !hasGoneOn && KINDS[before.kind].ended) draft.ended = before.kind;
  // A lesson that was only left open has not just been started.
  const isNews = lesson && lesson.kind !== before.kind && (isCalled || lesson.kind !== "lesson");
  draft.begun = isNews ? lesson.kind : null;
}

export function drawKind({ lesson }) {
  const [tab, kind] = [byId("kind"), KINDS[lesson?.kind]];
  tab.hidden = !kind?.label;
  if (tab.hidden) return;
  update(tab.firstElementChild, [icon(kind.icon)]);
  tab.lastElementChild.textContent = say(kind.label);
}
