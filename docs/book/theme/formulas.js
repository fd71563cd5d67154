// Typesets the formulas, fits them to the screen, and copies them as LaTeX.
// A section has hundreds, so those on the screen come first, and the rest between the reader's moves.

const SMALLEST_SIZE = 0.75;
const MILLISECONDS_AT_A_TIME = 25;

/** @type {WeakMap<Element, string>} Each typeset formula as it would be typed in Markdown. */
const typed = new WeakMap();
const waiting = new Set(document.querySelectorAll("nav:has(.math), main > :has(.math)"));

/** @param {Element} block */
function typeset(block) {
  waiting.delete(block);
  for (const formula of block.querySelectorAll("span.math")) {
    const displayMode = formula.classList.contains("display");
    const tex = formula.textContent;
    katex.render(tex, /** @type {HTMLElement} */ (formula), {
      displayMode,
      throwOnError: false,
      strict: false,
    });
    typed.set(formula, displayMode ? `$$${tex}$$` : `$${tex}$${takePunctuation(formula)}`);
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
 * What is too wide gets smaller, up to a point. Past that it scrolls.
 * @param {Element[]} blocks
 */
function fit(blocks) {
  const wide = ".formula, .step, .table";
  const boxes = /** @type {HTMLElement[]} */ (
    blocks.flatMap((block) => (block.matches(wide) ? block : [...block.querySelectorAll(wide)]))
  ).filter((box) => box.checkVisibility());
  for (const box of boxes) box.style.fontSize = "";
  const shares = boxes.map((box) => box.clientWidth / box.scrollWidth);
  boxes.forEach((box, k) => {
    if (shares[k] < 1) box.style.fontSize = `${Math.max(0.98 * shares[k], SMALLEST_SIZE)}em`;
  });
}

function fitAll() {
  fit([...document.querySelectorAll("main > *")].filter((block) => !waiting.has(block)));
}

function typesetInView() {
  const inView = [...waiting].filter((block) => {
    const { top, bottom } = block.getBoundingClientRect();
    return bottom > -innerHeight / 4 && top < innerHeight * 1.25;
  });
  if (inView.length === 0) return;
  inView.forEach(typeset);
  fit(inView);
  typesetInView(); // Typeset text is shorter, so more of it has come into view.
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
  selection.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  event.clipboardData?.setData("text/plain", selection.toString());
  event.preventDefault();
  for (const [k, formula] of formulas.entries()) formula.replaceChildren(...standIns[k]);
});

let fittedWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== fittedWidth) fitAll();
  fittedWidth = innerWidth;
});
document.fonts.addEventListener("loadingdone", fitAll);
addEventListener("toggle", ({ target }) => target instanceof Element && !waiting.has(target) && fit([target]), true);
addEventListener("scroll", typesetInView);
addEventListener("beforeprint", () => typesetFor(Infinity));
addEventListener("DOMContentLoaded", typesetInView);
addEventListener("load", typesetTheRest);
// Without scroll anchoring, the text would jump whenever a formula above it was typeset.
if (!CSS.supports("overflow-anchor", "auto")) typesetFor(Infinity);
