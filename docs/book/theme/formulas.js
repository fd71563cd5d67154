// Typesets the formulas, fits them to the screen, and copies them as LaTeX.
// A section has hundreds, so those on the screen come first, and the rest between the reader's moves.

const SMALLEST_SIZE = 0.75;
const MILLISECONDS_AT_A_TIME = 25;

/** @type {WeakMap<Element, string>} Each typeset formula as it would be typed in Markdown. */
const typed = new WeakMap();
const waiting = new Set(document.querySelectorAll("nav, main > *"));

/** @param {Element} block */
function typeset(block) {
  waiting.delete(block);
  block.toggleAttribute("data-ready", true);
  for (const formula of block.querySelectorAll(".math:not(:has(*))")) {
    const displayMode = formula.classList.contains("display");
    const tex = formula.textContent;
    katex.render(tex, /** @type {HTMLElement} */ (formula), {
      displayMode,
      throwOnError: false,
      strict: false,
    });
    if (!displayMode) keepBracketsWhole(formula);
    typed.set(formula, displayMode ? `$$${tex}$$` : `$${tex}$${takePunctuation(formula)}`);
  }
}

/**
 * KaTeX would break a line at any sign, as in ln(1 + e). Parts between plain brackets stay together.
 * @param {Element} formula
 */
function keepBracketsWhole(formula) {
  let group = document.createElement("span");
  for (const piece of formula.querySelectorAll(".katex-html > *")) {
    if (!group.parentNode) piece.before(group);
    group.append(piece);
    const count = (/** @type {string} */ side) =>
      group.querySelectorAll(`:scope > * > .${side}:not(:has(.delimsizing))`).length;
    if (count("mopen") <= count("mclose")) group = document.createElement("span");
  }
}

/**
 * A line may break after a formula, which would strand the comma that follows it.
 * @param {Element} formula
 */
function takePunctuation(formula) {
  const next = formula.nextSibling;
  const lastPart = formula.querySelector(".katex-html")?.lastElementChild;
  if (!(next instanceof Text) || !lastPart) return "";
  const marks = next.data.match(/^[.,:;?)]+/)?.[0] ?? "";
  next.deleteData(0, marks.length);
  lastPart.append(marks);
  return marks;
}

/**
 * What is too wide gets smaller, up to a point. Past that it wraps if it can, or scrolls.
 * @param {Element[]} blocks
 */
function fit(blocks) {
  const wide = ".formula, .step, .table";
  const boxes = /** @type {HTMLElement[]} */ (
    blocks.flatMap((block) => (block.matches(wide) ? block : [...block.querySelectorAll(wide)]))
  ).filter((box) => box.checkVisibility());
  for (const box of boxes) {
    box.style.fontSize = "";
    box.classList.remove("wrapped");
  }
  const shares = boxes.map((box) => box.clientWidth / box.scrollWidth);
  boxes.forEach((box, k) => {
    if (shares[k] < 1) box.style.fontSize = `${Math.max(0.98 * shares[k], SMALLEST_SIZE)}em`;
    if (shares[k] < SMALLEST_SIZE) box.classList.add("wrapped");
  });
}

function fitAll() {
  fit([...document.querySelectorAll("main > *")].filter((block) => !waiting.has(block)));
}

/** @param {Element[]} blocks */
function prepare(blocks) {
  const fresh = blocks.filter((block) => waiting.has(block));
  fresh.forEach(typeset);
  fit(fresh);
}

function typesetInView() {
  const inView = [...waiting].filter((block) => {
    const { top, bottom } = block.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  });
  prepare(inView);
  if (inView.length > 0) typesetInView(); // Their heights have changed, so more may be in view.
}

/** @param {number} milliseconds */
function typesetFor(milliseconds) {
  const end = performance.now() + milliseconds;
  const done = [];
  for (const block of waiting) {
    typeset(block);
    done.push(block);
    if (performance.now() > end) break;
  }
  fit(done);
}

async function typesetTheRest() {
  await document.fonts.ready;
  while (waiting.size > 0) {
    await new Promise((resume) => (window.requestIdleCallback ?? setTimeout)(resume));
    typesetFor(MILLISECONDS_AT_A_TIME);
  }
}

// KaTeX's own copy-tex would also copy what is folded away, and lose the breaks between paragraphs.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  if (!selection?.rangeCount) return;
  const range = selection.getRangeAt(0);
  const formulas = [...document.querySelectorAll(".math")].filter(
    (formula) => typed.has(formula) && range.intersectsNode(formula),
  );
  if (formulas.length === 0) return;
  const standIns = formulas.map((formula) => {
    if (formula.contains(range.startContainer)) range.setStartBefore(formula);
    if (formula.contains(range.endContainer)) range.setEndAfter(formula);
    const glyphs = [...formula.childNodes];
    formula.replaceChildren(typed.get(formula) ?? "");
    return glyphs;
  });
  selection.setBaseAndExtent(
    range.startContainer,
    range.startOffset,
    range.endContainer,
    range.endOffset,
  );
  document.body.classList.add("copying");
  event.clipboardData?.setData("text/plain", selection.toString());
  document.body.classList.remove("copying");
  event.preventDefault();
  for (const [k, formula] of formulas.entries()) formula.replaceChildren(...standIns[k]);
});

let fittedWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== fittedWidth) fitAll();
  fittedWidth = innerWidth;
});
document.fonts.addEventListener("loadingdone", fitAll);
addEventListener(
  "toggle",
  ({ target }) => target instanceof Element && !waiting.has(target) && fit([target]),
  true,
);
addEventListener("scroll", typesetInView);
addEventListener("beforeprint", () => typesetFor(Infinity));
addEventListener("load", typesetTheRest);
// Without scroll anchoring, the text would jump whenever a formula above it was typeset.
if (!CSS.supports("overflow-anchor", "auto")) typesetFor(Infinity);
