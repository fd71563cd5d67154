import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {
  book,
  build,
  isInView,
  laptop,
  onEachScreen,
  onScreen,
  phone,
  settled,
  visit,
} from "./browser.mjs";

const topOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().top);
const scrollTo = (locator) =>
  locator.evaluate((element) => element.scrollIntoView({ block: "center" }));
const foldsOf = (page) => page.$$eval("main details", (folds) => folds.map((fold) => fold.open));

async function openContents(page, screen) {
  if (screen.isMobile) await page.getByRole("button", { name: "Contents" }).tap();
}

async function clipboardOf(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  return page.evaluate(() => navigator.clipboard.readText());
}

onEachScreen("Back and reload return to the same sentence and folds", async (page) => {
  await visit(page, "3.3.html#eq-3.17");
  await page.locator("details.steps > summary").first().click();
  await page.getByText("(3.23) for your notes").click();
  const away = page.locator("#eq-3\\.30 ~ * a[href^='primer.html']:visible").first();
  const within = page.locator("#eq-3\\.30 ~ * a[href^='#eq-3.2']:visible").first();

  async function expectReturn(link, leaveAndReturn) {
    await scrollTo(link);
    const [top, folds] = [await topOf(link), await foldsOf(page)];
    await leaveAndReturn();
    await settled(page);
    assert.deepEqual(await foldsOf(page), folds);
    const moved = (await topOf(link)) - top;
    assert.ok(Math.abs(moved) < 3, `the sentence moved by ${moved} px`);
  }
  await expectReturn(away, async () => {
    await away.click();
    await page.waitForURL(/primer/);
    await page.goBack();
  });
  await expectReturn(within, async () => {
    await within.click();
    await page.waitForURL(/#eq-3\.2/);
    await page.goBack();
  });
  await expectReturn(away, () => page.reload());
});

onEachScreen("an equation's number leads to the start of its derivation", async (page) => {
  await visit(page, "equations.html");
  await page.locator("a[href='3.3.html#eq-3.27']").click();
  await page.waitForURL(/3\.3/);
  await settled(page);
  assert.ok(await isInView(page.locator("h3", { hasText: "The loss" })));
  assert.ok(!(await isInView(page.locator("#formula-3\\.27"))));
  await page.getByRole("link", { name: "Go to its result" }).click();
  assert.ok(await isInView(page.locator("#formula-3\\.27")));

  await page.locator(".output .values a[href='#eq-3.27']").first().click();
  assert.ok(await isInView(page.locator("h3", { hasText: "The loss" })));
});

onEachScreen("a selection is copied with its formulas as LaTeX", async (page) => {
  await visit(page, "3.3.html#eq-3.17");
  async function copied(first, last) {
    await page.evaluate(
      (ends) => {
        const [from, to] = ends.map((selector) => document.querySelector(selector));
        getSelection().setBaseAndExtent(from, 0, to, to.childNodes.length);
      },
      [first, last],
    );
    await page.keyboard.press("ControlOrMeta+c");
    return clipboardOf(page);
  }
  const glyph = "#formula-3\\.17 .katex-html .mord";
  const tex = String.raw`$$y = \sigma(z) = \frac{1}{1 + e^{-z}}. \tag{3.17}$$`;
  assert.equal((await copied(glyph, glyph)).trim(), tex);
  assert.equal(await page.locator(glyph).first().innerText(), "y");

  const passage = await copied(glyph, "#formula-3\\.18");
  assert.match(passage, /As \$z\$ grows/);
  assert.match(passage, /\$\(0, 1\)\$, not/);
  assert.doesNotMatch(passage, /###/, "what is folded away stays out");

  await page.getByText("(3.17) for your notes").click();
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied").filter({ visible: true }).waitFor();
  assert.equal(await clipboardOf(page), fs.readFileSync(path.join(book, "notes/3.17.md"), "utf8"));
});

onEachScreen("the contents mark the place, and are in reach from it", async (page, screen) => {
  await visit(page, "3.3.html#eq-3.30");
  await openContents(page, screen);
  const marked = page.locator("nav [aria-current]");
  assert.match(await marked.innerText(), /Slope and curvature/);
  assert.ok(await isInView(marked));
  await page.locator("nav").getByRole("link", { name: "Summary" }).click();
  await marked.filter({ hasText: "Summary" }).waitFor({ state: "attached" });
  assert.ok(await isInView(page.locator("h2", { hasText: "Summary" })));
  assert.equal(await marked.isVisible(), !screen.isMobile);

  const markdown = await page.locator("nav a", { hasText: "Markdown" }).getAttribute("href");
  assert.ok(fs.readFileSync(path.join(book, markdown), "utf8").includes("\n# 3.3 Logistic"));
});

onEachScreen("a term of the glossary leads to its paragraph", async (page) => {
  await visit(page, "glossary.html");
  assert.equal(await page.locator("main td a[href]:not([href*='#'])").count(), 0);
  await page.locator("tr", { hasText: "within-class scatter" }).getByRole("link").click();
  await page.waitForURL(/3\.4/);
  await settled(page);
  const paragraph = page.locator("p:has(> :target)");
  assert.match(await paragraph.innerText(), /类内散度矩阵/);
  assert.ok(await isInView(paragraph));
});

onEachScreen("the code can be hidden on every page", async (page, screen) => {
  const listings = page.locator("main > pre.cpp:visible");
  await visit(page, "3.1.html");
  assert.notEqual(await listings.count(), 0);
  await openContents(page, screen);
  await page.getByLabel("Show the code").uncheck();
  assert.equal(await listings.count(), 0);

  await page.locator("nav a[href='3.6.html']").click();
  await page.waitForURL(/3\.6\.html$/);
  assert.equal(await listings.count(), 0);
  assert.notEqual(await page.locator("pre.sh:visible").count(), 0);

  await visit(page, "3.1.html#function-3.1");
  assert.equal(await listings.count(), 1, "a link to a function still shows it");
});

onScreen(laptop, "the first stop of the keyboard skips to the text", async (page) => {
  await visit(page, "index.html");
  await page.keyboard.press("Tab");
  assert.ok(await isInView(page.locator(".skip:focus")));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("main :focus").count(), 1);
});

onScreen(laptop, "a command runs as it is printed", async (page) => {
  await visit(page, "index.html");
  using project = fs.mkdtempDisposableSync(path.join(os.tmpdir(), "melon-"));
  fs.symlinkSync(build, path.join(project.path, "build"));
  const commands = await page.locator("pre.sh").first().innerText();
  assert.match(
    execSync(`set -e\n${commands}`, { cwd: project.path, encoding: "utf8" }),
    /\(3\.27\)/,
  );
});

onScreen(phone, "the formulas on the screen are typeset before the others", async (page) => {
  await page.addInitScript(() => {
    window.requestIdleCallback = () => {};
  });
  await page.goto(`file://${book}/3.3.html#eq-3.27`);
  const raw = await page.$$eval(".math:not(:has(*))", (formulas) =>
    formulas.map((formula) => formula.getBoundingClientRect().top / innerHeight),
  );
  assert.ok(raw.length > 100);
  assert.deepEqual(
    raw.filter((screens) => screens > 0 && screens < 1),
    [],
  );
});
