// Brings the waiting box into view, and lets a mouse's wheel travel along the map. This is no module, so that the map
// is not drawn before it has come, and so that Safari waits for the style sheets.

addEventListener("DOMContentLoaded", () => {
  const map = document.getElementById("map");

  function showHere() {
    const { left, width } = document.getElementById("here").getBoundingClientRect();
    // A little right of the middle, since more of what is behind is worth seeing.
    map.scrollLeft += left + width / 2 - map.clientWidth * 0.56;
  }

  showHere();
  matchMedia("(orientation: portrait)").addEventListener("change", showHere);

  map.addEventListener(
    "wheel",
    ({ deltaX, deltaY, deltaMode, ctrlKey }) => {
      if (!ctrlKey && Math.abs(deltaY) > Math.abs(deltaX)) map.scrollLeft += deltaY * (deltaMode ? 30 : 1);
    },
    { passive: true },
  );

  map.addEventListener("click", ({ target }) => target.closest(".opened")?.classList.add("hops"));
  map.addEventListener("animationend", ({ target }) => target.closest(".opened")?.classList.remove("hops"));
});
