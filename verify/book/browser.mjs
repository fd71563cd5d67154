// What the tests of the book share: one Chromium for each test file, and pages read from file://.
//
//   onEachScreen("the title is shown", async (page, screen) => {
//     await visit(page, "3.3.html#eq-3.27");
//     ...
//   });
//
// A test also fails if a script throws, a file is missing, or a page asks for anything but a file.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

export const build = path.resolve(process.env.MELON_BUILD_DIR);
export const book = path.join(build, "book");

export const laptop = { name: "laptop", viewport: { width: 1366, height: 768 } };
export const phone = {
  name: "phone",
  viewport: { width: 360, height: 740 },
  isMobile: true,
  hasTouch: true,
};

const { chromium } = createRequire(path.join(build, "node/"))("playwright-core");
const browser = await chromium.launch({ executablePath: process.env.MELON_CHROMIUM });
after(() => browser.close());

/** One test in a fresh profile. The screen may have any other option of Playwright's newContext. */
export function onScreen({ name, ...options }, title, body) {
  test(`${title} (${name})`, async () => {
    await using context = await browser.newContext({ offline: true, ...options });
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("requestfailed", (request) => {
      if (request.failure().errorText !== "net::ERR_ABORTED") faults.push(request.url());
    });
    await body(await context.newPage(), { name, ...options });
    assert.deepEqual(faults, []);
  });
}

export function onEachScreen(title, body) {
  for (const screen of [laptop, phone]) onScreen(screen, title, body);
}

/** Waits until the page has loaded, and every formula is typeset. */
export async function settled(page) {
  await page.waitForLoadState();
  await page.waitForFunction(() => !document.querySelector("main > :not([data-ready])"));
  await page.evaluate(async () => {
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  });
}

/** The address is relative to the book's folder, or to another: "3.3.html#eq-3.27". */
export async function visit(page, address, folder = book) {
  await page.goto(new URL(address, pathToFileURL(`${folder}/`)).href);
  await settled(page);
}

/** Whether the top of what the locator finds is on the screen, and not folded away. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { top } = element.getBoundingClientRect();
    return element.checkVisibility() && top >= 0 && top < innerHeight;
  });
}
