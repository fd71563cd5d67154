"use strict";

for (const formula of document.querySelectorAll(".math")) {
  const displayMode = formula.classList.contains("display");
  katex.render(formula.textContent, formula, { displayMode, throwOnError: false, strict: false });
  if (!displayMode) keepPunctuation(formula);
}

// A line may break after a formula, which would strand the comma that follows it.
function keepPunctuation(formula) {
  const next = formula.nextSibling;
  const marks = next?.nodeType === Node.TEXT_NODE && next.data.match(/^[.,:;?)]+/)?.[0];
  const lastPart = formula.querySelector(".katex-html")?.lastElementChild;
  if (!marks || !lastPart) return;
  next.data = next.data.slice(marks.length);
  lastPart.append(marks);
}

// A formula that is too wide gets smaller, up to a point. Past that it scrolls.
function fitFormulas() {
  const formulas = [...document.querySelectorAll(".formula, .step")];
  formulas.forEach((formula) => (formula.style.fontSize = ""));
  const shares = formulas.map((formula) => formula.clientWidth / formula.scrollWidth);
  formulas.forEach((formula, k) => {
    if (shares[k] < 1) formula.style.fontSize = `${Math.max(0.98 * shares[k], 0.72)}em`;
  });
}

// A link to something folded away opens it.
function showTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target) return;
  if (target.id.startsWith("check")) {
    let next = target;
    while (next && next.tagName !== "DETAILS") next = next.nextElementSibling;
    if (next) next.open = true;
  }
  target.closest("details")?.setAttribute("open", "");
  target.scrollIntoView();
}

const narrow = matchMedia("(max-width: 1099px)");
const foldContents = () => (document.querySelector("nav details").open = !narrow.matches);
foldContents();
narrow.addEventListener("change", foldContents);
addEventListener("resize", fitFormulas);
addEventListener("toggle", fitFormulas, true);
addEventListener("hashchange", showTarget);
addEventListener("load", async () => {
  await document.fonts.ready;
  fitFormulas();
  showTarget();
});
