// The Chinese edition, and the switch between the languages.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { book, isInView, onEachScreen, settled, visit } from "./browser.mjs";

test("each page but those of the checks has a Chinese twin with the same anchors", () => {
  const anchors = (file) => readFileSync(`${book}/${file}`, "utf8").match(/ id="[^"]*"/g);
  const pages = readdirSync(book).filter((file) => /(?<!-checks|report)\.html$/.test(file));
  assert.ok(pages.includes("3.3.html"));
  for (const file of pages) assert.deepEqual(anchors(`zh/${file}`), anchors(file), file);
});

onEachScreen("the switch keeps the place, there and back", async (page, screen) => {
  await visit(page, "primer.html#convexity");
  for (const language of ["zh-Hans", "en"]) {
    const box = await page.locator("nav").evaluate((nav) => nav.scrollWidth);
    assert.ok(box <= screen.viewport.width);
    await page.locator("#language").click();
    await page.waitForSelector(`html[lang=${language}]`);
    await settled(page);
    assert.ok(await isInView(page.locator("#convexity + p")));
  }
});
