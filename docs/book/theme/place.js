// The reader's place: a link leads to its target, Back and reload lead to the same sentence with the
// same folds open, and the contents mark the part that is being read.
// The browser would remember pixels, but the page's height changes as its formulas are typeset.

/** @typedef {{ landmark: number, top: number, folds: boolean[] }} Place */

const landmarks = [
  ...document.querySelectorAll("main :is(h1, h2, h3, p, li, pre, tr, summary, .formula, .step)"),
];
const folds = [...document.querySelectorAll("details")];
const partLinks = /** @type {HTMLAnchorElement[]} */ ([
  ...document.querySelectorAll("#contents a[href^='#']"),
]);

/** @param {string} hash */
function targetOf(hash) {
  return document.getElementById(decodeURIComponent(hash.slice(1)));
}

/** @param {Element} element */
function blockOf(element) {
  return element.closest("main > *") ?? element;
}

/** @type {string | undefined} Until the page has moved to a new address, its place is the old one's. */
let arrivedAt;

function rememberPlace() {
  if (arrivedAt !== location.hash) return;
  const reachesScreen = (/** @type {Element} */ element) =>
    element.getBoundingClientRect().bottom > innerHeight / 8 && element.checkVisibility();
  // Asking for the block first spares laying out the inside of those above.
  const landmark = landmarks.findIndex((it) => reachesScreen(blockOf(it)) && reachesScreen(it));
  /** @type {Place} */
  const place = {
    landmark,
    top: landmarks[landmark]?.getBoundingClientRect().top,
    folds: folds.map((fold) => fold.open),
  };
  history.replaceState(place, "");
}

/** @param {Place} place */
function returnTo(place) {
  for (const [k, fold] of folds.entries()) fold.open = place.folds[k] ?? fold.open;
  const landmark = landmarks[place.landmark];
  if (!landmark) return;
  prepare([blockOf(landmark)]);
  scrollBy(0, landmark.getBoundingClientRect().top - place.top);
}

// A link to something folded away opens it.
function showTarget() {
  const target = targetOf(location.hash);
  if (!target) return;
  if (target.id.startsWith("check")) {
    /** @type {Element | null} */
    let next = target;
    while (next && next.tagName !== "DETAILS") next = next.nextElementSibling;
    next?.setAttribute("open", "");
  }
  for (const fold of folds) fold.open ||= fold.contains(target);
  prepare([blockOf(target)]);
  target.scrollIntoView();
}

async function arrive() {
  const [place, hash] = [history.state, location.hash];
  arrivedAt = hash;
  const go = () => (place ? returnTo(place) : showTarget());
  go();
  typesetInView();
  go();
  await document.fonts.ready;
  if (hash === location.hash) go();
}

function markPart() {
  const current = partLinks.findLast(
    (link) => (targetOf(link.hash)?.getBoundingClientRect().top ?? 0) < innerHeight / 3,
  );
  if (current && !current.ariaCurrent) current.scrollIntoView({ block: "nearest" });
  for (const link of partLinks) link.ariaCurrent = link === current ? "location" : null;
}

// Both languages have the same anchors, so the switch leads to the last one before the reader's place.
function aimSwitch() {
  rememberPlace();
  const landmark = landmarks[history.state.landmark];
  const anchor = [...document.querySelectorAll("main [id]:not([id^=check])")].findLast(
    (it) =>
      it.parentElement === landmark ||
      it === landmark ||
      landmark?.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_PRECEDING,
  );
  part("#language", HTMLAnchorElement).hash = scrollY > 0 && anchor ? anchor.id : "";
}

let pause = 0;
function rememberSoon() {
  clearTimeout(pause);
  pause = window.setTimeout(rememberPlace, 100);
}

history.scrollRestoration = "manual";
addEventListener("DOMContentLoaded", arrive);
addEventListener("hashchange", arrive);
addEventListener("scroll", markPart);
addEventListener("scroll", rememberSoon);
addEventListener("toggle", rememberSoon, true);
addEventListener("click", rememberPlace, true);
document.querySelector("#language")?.addEventListener("click", aimSwitch);
addEventListener("beforeunload", rememberPlace);
