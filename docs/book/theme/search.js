// Searches the whole book. The weaver leaves each page's entries in search/, as a script.
// The text is small enough to scan at every keystroke, which finds any part of a Chinese phrase.

/**
 * @typedef {object} Entry
 * @property {"equation" | "term" | "heading" | "text"} kind
 * @property {string} href
 * @property {string} page The title of its page.
 * @property {string} title
 * @property {string[]} parts Its text: words and TeX in turn, words first.
 */

const MOST_RESULTS = 40;
const EXCERPT = { before: 50, length: 180 };
const WEIGHT_OF_KIND = { equation: 3, term: 3, heading: 2, text: 0 };

/** @type {Entry[]} */
const searchEntries = [];
const searchDialog = part("#search", HTMLDialogElement);
const searchBox = part("#search input", HTMLInputElement);
const searchResults = part("#search ol", HTMLOListElement);

/**
 * One spelling for words that a reader takes to be the same. It keeps every letter's position.
 * @param {string} text
 */
function levelled(text) {
  return text.toLowerCase().replaceAll("’", "'").replaceAll("iz", "is").replaceAll("-", " ");
}

/**
 * A Latin word is found by its beginning, a number only whole, and Chinese anywhere.
 * @param {string} words
 */
function patternOf(words) {
  const start = /^\w/.test(words) ? "(?<![a-z\\d])" : "";
  const end = /\d$/.test(words) ? "(?!\\d)" : "";
  return start + words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + end;
}

/** @param {string} query */
function wordsOf(query) {
  const segments = new Intl.Segmenter("zh", { granularity: "word" }).segment(query);
  return [...segments].filter((it) => it.isWordLike).map((it) => it.segment);
}

/**
 * The entries that have every word, best first: the words together, in a title, in a short one.
 * @param {string[]} words
 */
function found(words) {
  const patterns = words.map(patternOf);
  const each = patterns.map((pattern) => new RegExp(pattern));
  const phrase = new RegExp(patterns.join(" ?"));
  const scored = searchEntries.flatMap((entry) => {
    const title = entry.kind === "text" ? "" : levelled(entry.title);
    const text = `${title}\n${levelled(entry.parts.join(" "))}`;
    if (!each.every((word) => word.test(text))) return [];
    const isNamed = each.every((word) => word.test(title));
    const named = isNamed ? WEIGHT_OF_KIND[entry.kind] + 1 / title.length : 0;
    return { entry, score: named + (phrase.test(text) ? 4 : 0) };
  });
  scored.sort((a, b) => b.score - a.score);
  // A term and its paragraph have one address.
  return [...Map.groupBy(scored, (it) => it.entry.href).values()].map(([best]) => best.entry);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function made(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {RegExp} anyWord
 */
function marked(text, anyWord) {
  const pieces = [];
  let rest = 0;
  for (const { index, 0: word } of levelled(text).matchAll(anyWord)) {
    pieces.push(text.slice(rest, index), made("mark", "", text.slice(index, index + word.length)));
    rest = index + word.length;
  }
  return [...pieces, text.slice(rest)];
}

/**
 * The text around the first word that was found. A formula is never cut.
 * @param {string[]} parts
 * @param {RegExp} anyWord
 */
function excerpt(parts, anyWord) {
  const whole = parts.join("");
  const start = whole.lastIndexOf(" ", levelled(whole).search(anyWord) - EXCERPT.before) + 1;
  const end = `${whole} `.indexOf(" ", Math.min(start + EXCERPT.length, whole.length));
  let position = 0;
  const pieces = parts.flatMap((text, k) => {
    const shown = text.slice(Math.max(start - position, 0), Math.max(end - position, 0));
    position += text.length;
    if (!shown) return [];
    return k % 2 ? made("span", "math", text) : marked(shown, anyWord);
  });
  return [start > 0 ? "… " : "", ...pieces, end < whole.length ? " …" : ""];
}

function showResults() {
  const words = wordsOf(levelled(searchBox.value.normalize("NFKC")));
  const anyWord = new RegExp(words.map(patternOf).join("|"), "g");
  const entries = words.length > 0 ? found(words) : [];
  const items = entries.slice(0, MOST_RESULTS).map((entry) => {
    const link = made(
      "a",
      "",
      made("strong", "", ...marked(entry.title, anyWord)),
      made("small", "", entry.page),
      made("span", "excerpt", ...excerpt(entry.parts, anyWord)),
    );
    link.setAttribute("href", entry.href);
    return made("li", "", link);
  });
  searchResults.replaceChildren(...items);
  searchResults.scrollTop = 0;
  typeset(searchResults);
  part("#search .nothing", HTMLElement).hidden = words.length === 0 || entries.length > 0;
  part("#search .more", HTMLElement).hidden = entries.length <= MOST_RESULTS;
}

/** @type {Promise<unknown> | undefined} */
let entriesLoaded;
async function search() {
  entriesLoaded ??= Promise.all(searchDialog.dataset.scripts?.split(" ").map(runScript) ?? []);
  await entriesLoaded;
  showResults();
}

function openSearch() {
  searchDialog.showModal();
  searchBox.select();
  search();
}

part("#open-search", HTMLButtonElement).addEventListener("click", openSearch);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || searchDialog.open) return;
  event.preventDefault();
  openSearch();
});
searchBox.addEventListener("input", search);
searchResults.addEventListener("click", () => searchDialog.close());
searchDialog.addEventListener("keydown", async (event) => {
  if (event.isComposing) return; // These keys also choose among Chinese characters.
  const stops = [searchBox, ...searchResults.querySelectorAll("a")];
  const here = stops.findIndex((stop) => stop.matches(":focus"));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[here + step]?.focus();
  } else if (event.key === "Enter" && here === 0) {
    event.preventDefault();
    await search();
    searchResults.querySelector("a")?.click();
  }
});
