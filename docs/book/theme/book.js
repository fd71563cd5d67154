// The controls of every page: the contents on a phone, the switch for the code, and copying for notes.

/**
 * The first element that matches, which page.html is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} Kind
 * @param {ParentNode} within
 */
function part(selector, Kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof Kind)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * A page on file:// may not fetch, but it may run another script.
 * @param {string} src
 */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
function runScript(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

const contents = part("#contents", HTMLElement);
contents.addEventListener("toggle", () => {
  contents.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
});
contents.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a, button")) contents.togglePopover(false);
});

// Firefox gives each file a storage of its own, so links hand the choice on as well.
const codeSwitch = part("#show-code", HTMLInputElement);
const handedOn = new URLSearchParams(location.search).get("code");
if (handedOn) {
  localStorage.setItem("melon-code", handedOn);
  history.replaceState(history.state, "", location.pathname + location.hash);
}
codeSwitch.checked = localStorage.getItem("melon-code") !== "hidden";
codeSwitch.addEventListener("change", () => {
  localStorage.setItem("melon-code", codeSwitch.checked ? "shown" : "hidden");
});
addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  const choice = localStorage.getItem("melon-code");
  if (!choice || !link || link.host !== location.host) return;
  if (link.pathname.endsWith(".html") && link.pathname !== location.pathname)
    link.search = `code=${choice}`;
});

for (const snippet of document.querySelectorAll("details.notes pre")) {
  const button = document.importNode(part("#copy", HTMLTemplateElement).content.children[0], true);
  snippet.before(button);
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(snippet.textContent);
    button.classList.add("done");
  });
  button.addEventListener("blur", () => button.classList.remove("done"));
}
