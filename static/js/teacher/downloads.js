// A download that takes long says so, and can be canceled. The server stops making a file that nobody waits for.

const QUIET_MS = 400;
const SAVING_MS = 60000;

/** The note of each link that has one. */
const notes = new Map();

function nameIn(disposition) {
  const [, encoded] = disposition.match(/filename\*=UTF-8''(.+)/) ?? [];
  return encoded ? decodeURIComponent(encoded) : disposition.match(/filename="?([^"]+)/)[1];
}

function save(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

function noteFor(link, abort) {
  const note = document.querySelector("#download-notes template").content.firstElementChild.cloneNode(true);
  note.querySelector("[data-name]").textContent = link.textContent;
  note.querySelector("button").addEventListener("click", () => {
    abort.abort();
    note.remove();
    link.focus({ preventScroll: true });
  });
  notes.get(link)?.remove();
  notes.set(link, note);
  return note;
}

async function download(link) {
  const abort = new AbortController();
  const note = noteFor(link, abort);
  const show = () => document.getElementById("download-notes").append(note);
  const timer = setTimeout(show, QUIET_MS);
  link.setAttribute("aria-busy", "true");
  try {
    const reply = await fetch(link.href, { signal: abort.signal });
    const disposition = reply.headers.get("Content-Disposition");
    // Anything but a file is a page that says why not, or asks her to sign in.
    if (disposition) save(await reply.blob(), nameIn(disposition));
    else location.assign(link.href);
    note.remove();
  } catch {
    for (const part of note.querySelectorAll("[data-while]")) part.hidden = part.dataset.while !== "failed";
    if (!abort.signal.aborted) show();
  } finally {
    clearTimeout(timer);
    link.removeAttribute("aria-busy");
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-download]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (!link.hasAttribute("aria-busy")) download(link);
});
