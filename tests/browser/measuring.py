"""Holds a screen to WCAG by axe, and to its size by measuring."""

from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SEEN = ("read-aloud", "pictures", "tile-dots", "counting-pips", "high-contrast", "keypad-left")
"""The supports that show. With these, and in Spanish, the play screen is at its fullest."""
SIZES = [(1024, 768), (768, 1024), (800, 1280), (1366, 768), (390, 844), (1024, 600)]
ZOOMED = [(512, 384), (683, 384)]
"""1024×768 and 1366×768 at 200 %, where the page may scroll down but never sideways."""

FAULTS = """() => {
  const faults = [];
  const page = document.documentElement;
  const isZoomed = innerHeight < 480;
  if (page.scrollWidth > innerWidth || (page.scrollHeight > innerHeight && !isZoomed)) faults.push("the page scrolls");
  const screen = (isZoomed ? document.body : page).getBoundingClientRect();
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
    && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  for (const button of document.querySelectorAll("button")) {
    const box = button.getBoundingClientRect();
    if (!box.width) continue;
    const name = button.textContent.trim() || button.ariaLabel;
    if (Math.min(box.width, box.height) < 48) faults.push(`${name} is ${box.width} by ${box.height}`);
    if (!within(box, screen)) faults.push(`${name} is off the screen`);
    if (!button.matches(".tile") && button.scrollWidth > button.clientWidth) faults.push(`${name} overflows`);
    for (const label of button.matches(".tile") ? [] : button.querySelectorAll("span:not(.unseen)")) {
      if (label.offsetWidth && !within(label.getBoundingClientRect(), box)) faults.push(`${name} spills`);
    }
  }
  const stage = document.querySelector(".stage");
  for (const part of stage.children) {
    const box = part.getBoundingClientRect();
    if (box.width && !within(box, stage.getBoundingClientRect())) faults.push(`${part.className} overflows`);
  }
  const drawing = document.querySelector("#drawing svg");
  if (drawing && drawing.clientHeight < 80) faults.push("the picture is squashed");
  return faults;
}"""

_RUN_AXE = """(runOnly) => axe.run({ runOnly, resultTypes: ["violations"] }).then((all) => all.violations)"""
_IN_USUAL_COLORS = """(isUsual) => {
  const [from, to] = isUsual ? ["high-contrast", "usual-colors"] : ["usual-colors", "high-contrast"];
  const { dataset } = document.body;
  dataset.supports = dataset.supports.replace(from, to);
}"""


def faults(page, rules=WCAG):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(_RUN_AXE, rules)
    return [f"{page.url}: {each['id']} at {node['target']}" for each in found for node in each["nodes"][:3]]


def faults_in_both_colors(page):
    """For a play screen in high contrast. It saves touring its looks again without."""
    found = faults(page)
    page.evaluate(_IN_USUAL_COLORS, True)
    found += faults(page, ["color-contrast"])
    page.evaluate(_IN_USUAL_COLORS, False)
    return found


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    # The guide's hand follows a frame later.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def faults_at_every_size(page, name, sizes=(*ZOOMED, *SIZES[::-1])):
    """What axe finds on the play screen, and then what does not fit. It is left at the last of `sizes`."""
    found = [(name, fault) for fault in faults_in_both_colors(page)]
    for size in sizes:
        resize(page, *size)
        found += [(name, size, fault) for fault in page.evaluate(FAULTS)]
    return found
