// Small conveniences on a teacher's pages. Every page works without them.

import "./downloads.js";
import "./live.js";
import "./uploads.js";

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  getSelection().selectAllChildren(button.previousElementSibling);
  // The clipboard API needs HTTPS, which a laptop in a classroom does not have.
  if (!document.execCommand("copy")) return;
  const label = button.querySelector("span");
  button.dataset.label ??= label.textContent;
  label.textContent = button.dataset.done;
  setTimeout(() => {
    label.textContent = button.dataset.label;
  }, 2000);
});

// A double click must not make two classes or start two lessons.
let lastSubmit = Number.NEGATIVE_INFINITY;
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (event.timeStamp - lastSubmit < 1500 || (question && !confirm(question))) event.preventDefault();
  else lastSubmit = event.timeStamp;
});

// Before 15.4, Safari does not tell a form which button sent it.
document.addEventListener("click", (event) => {
  const question = event.target.closest("button[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// Over plain http, Safari keeps a page for Back in spite of no-store, and the tablet may have changed hands.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.replaceChildren();
  location.reload();
});

// A part of the page that is not ready yet asks its form to fetch it again.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  const form = document.getElementById(target.querySelector("[data-again]")?.dataset.again);
  if (form) setTimeout(() => form.dispatchEvent(new Event("again")), 400);
});

function showWhatApplies() {
  // `data-when="sides=own"` shows an element only while that field has one of the values listed.
  for (const element of document.querySelectorAll("[data-when]")) {
    const [name, values] = element.dataset.when.split("=");
    element.hidden = !values.split(" ").includes(element.closest("form").elements[name].value);
  }
  for (const field of document.querySelectorAll("[data-replaces]")) {
    for (const id of field.dataset.replaces.split(" ")) {
      document.getElementById(id).classList.toggle("replaced", Boolean(field.value.trim()));
    }
  }
}
document.addEventListener("input", showWhatApplies);
document.addEventListener("input", ({ target }) => {
  // Choosing to make the groups by hand opens the list in which that is done.
  if (target.value === "by-hand") document.getElementById("each-student").open = true;
});
showWhatApplies();

for (const form of document.querySelectorAll("[data-usual-board]")) {
  const usual = JSON.parse(form.dataset.usualBoard);
  let isBoardChosen = form.elements.board.value !== String(usual[form.elements.dice.value]);
  form.addEventListener("input", ({ target }) => {
    if (target.name === "board") isBoardChosen = true;
    if (target.name === "dice" && !isBoardChosen) form.elements.board.value = usual[target.value];
  });
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());
