import assert from "node:assert/strict";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { book, laptop, onEachScreen, onScreen, phone, visit } from "./browser.mjs";

const pages = fs.readdirSync(book).filter((file) => file.endsWith(".html"));

onScreen(phone, "no page scrolls sideways, and no code or result is clipped", async (page) => {
  assert.ok(pages.length > 20);
  const tooWide = [];
  for (const file of pages) {
    await page.goto(pathToFileURL(`${book}/${file}`).href);
    const found = await page.evaluate(async (width) => {
      for (const fold of document.querySelectorAll("main details")) fold.open = true;
      dispatchEvent(new Event("beforeprint")); // which typesets all at once, and so sooner
      await document.fonts.ready;
      const clipped = [...document.querySelectorAll("pre, .table:has(.values)")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => box.textContent.slice(0, 60));
      return document.documentElement.scrollWidth > width ? ["the page", ...clipped] : clipped;
    }, phone.viewport.width);
    tooWide.push(...found.map((what) => `${file}: ${what}`));
  }
  assert.deepEqual(tooWide, []);
});

onEachScreen("a figure opens at its full size, and is saved with its caption", async (page) => {
  await visit(page, "3.1.html#figure-shares");
  await page.locator("#figure-shares + .figure img").click();
  const picture = page.locator("#viewer img");
  const { width, height } = await picture.boundingBox();
  assert.equal(width, await picture.evaluate((image) => image.naturalWidth));
  const svg = fs.readFileSync(`${book}/figures/3.1-shares.svg`, "utf8");
  const sizes = [...svg.matchAll(/font-size="([\d.]+)"/g)].map((size) => Number(size[1]));
  assert.ok(sizes.length > 0 && Math.min(...sizes) >= 10);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save with its caption" }).click(),
  ]);
  assert.equal(download.suggestedFilename(), "3.1-shares.png");
  const png = fs.readFileSync(await download.path());
  const [above, below] = await brightness(page, png, height / width);
  assert.ok(above < 0.99, "the picture is there");
  assert.ok(below < 0.99, "and so is the caption");
  await page.keyboard.press("Escape");
  assert.ok(!(await picture.isVisible()));
});

onScreen(
  { ...laptop, colorScheme: "dark" },
  "a figure does not glare in the dark",
  async (page) => {
    await visit(page, "3.1.html");
    const png = await page.locator("#figure-shares + .figure img").screenshot();
    for (const half of await brightness(page, png, 0.3))
      assert.ok(half < 0.3, `brightness ${half}`);
  },
);

/** The mean brightness of a PNG above and below a line, whose depth is a share of the width. */
function brightness(page, png, depth) {
  return page.evaluate(
    async ([base64, depth]) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
      const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      pen.drawImage(picture, 0, 0);
      const greens = pen
        .getImageData(0, 0, picture.width, picture.height)
        .data.filter((_, k) => k % 4 === 1);
      const line = Math.round(depth * picture.width) * picture.width;
      const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length / 255;
      return [mean(greens.subarray(0, line)), mean(greens.subarray(line))];
    },
    [png.toString("base64"), depth],
  );
}
