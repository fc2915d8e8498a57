// The part of a page that htmx fetches to show what a form would give: the designer's preview, a lesson's length.

const fetchAgain = (form) => form.dispatchEvent(new Event("again"));

// One that is not ready yet asks its form to fetch it again.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  const form = document.getElementById(target.querySelector("[data-again]")?.dataset.again);
  if (form) setTimeout(() => fetchAgain(form), 400);
});

for (const form of document.querySelectorAll("form[hx-target]")) {
  const part = document.querySelector(form.getAttribute("hx-target"));
  const failed = document.getElementById(`${part.id}-failed`);
  // What is showing is about other entries, so it goes.
  for (const name of ["sendError", "responseError", "timeout"]) {
    form.addEventListener(`htmx:${name}`, () => {
      part.replaceChildren(failed ? failed.content.cloneNode(true) : "");
      part.querySelector("button")?.addEventListener("click", () => fetchAgain(form));
    });
  }
}
