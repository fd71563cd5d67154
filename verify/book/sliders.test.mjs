import assert from "node:assert/strict";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { book, build, laptop, onEachScreen, onScreen, phone, visit } from "./browser.mjs";

/** What the program drew for a figure: the value and the SVG of each frame. */
function framesOf(name) {
  const read = (file) => fs.readFileSync(`${build}/figures/${name}/${file}`, "utf8");
  const rows = read("frames.tsv").trimEnd().split("\n").slice(1);
  return rows.map((row) => {
    const [file, still, quantity, value] = row.split("\t");
    return { isStill: still === "1", setting: `${quantity} = ${value}`, svg: read(file) };
  });
}

/** Notes each picture that the page makes, since a page on file:// cannot read one back. */
function watchPictures(page) {
  return page.addInitScript(() => {
    const create = URL.createObjectURL;
    window.blobsByAddress = new Map();
    URL.createObjectURL = (blob) => {
      const address = create(blob);
      window.blobsByAddress.set(address, blob);
      return address;
    };
  });
}

async function open(page, section, name) {
  await watchPictures(page);
  await visit(page, `${section}.html#figure-${name}`);
  const figure = page.locator(`#figure-${name} + .figure`);
  await figure.getByRole("slider").scrollIntoViewIfNeeded();
  return { figure, range: figure.getByRole("slider"), frames: framesOf(`${section}-${name}`) };
}

async function assertShows(figure, frame) {
  await figure.locator("output b").getByText(frame.setting, { exact: true }).waitFor();
  const svg = await figure.locator("img").evaluate(async (picture) => {
    await picture.decode();
    return window.blobsByAddress.get(picture.src).text();
  });
  assert.equal(svg, frame.svg.replace(/\n+/g, "\n").trimEnd(), frame.setting);
}

onScreen(laptop, "every slider shows the program's own frames, and nothing jumps", async (page) => {
  await watchPictures(page);
  let sliders = 0;
  for (const section of ["3.2", "3.3", "3.4", "3.5", "3.6", "exercises"]) {
    await visit(page, `${section}.html`);
    for (const figure of await page.locator(".figure:has(.slider)").all()) {
      const name = (await figure.locator("img").getAttribute("src")).slice("figures/".length, -4);
      const frames = framesOf(name);
      const range = figure.getByRole("slider");
      const still = frames.findIndex((frame) => frame.isStill);
      assert.equal(Number(await range.inputValue()), still, name);
      const { height } = await figure.boundingBox();
      for (const k of [1, frames.length - 1]) {
        await range.fill(String(k));
        await assertShows(figure, frames[k]);
        assert.equal((await figure.boundingBox()).height, height, name);
      }
      sliders += 1;
    }
  }
  assert.ok(sliders >= 14, `${sliders} sliders`);
});

onScreen(laptop, "the keys move a slider, which says its value", async (page) => {
  const { figure, range, frames } = await open(page, "3.4", "criterion");
  await range.press("Home");
  await assertShows(figure, frames[0]);
  await range.press("ArrowRight");
  await assertShows(figure, frames[1]);
  assert.match(await range.getAttribute("aria-valuetext"), /^angle of w in degrees = 5; J = /);
  await range.press("End");
  await assertShows(figure, frames.at(-1));
});

onScreen(phone, "the picture follows a finger before it is lifted", async (page) => {
  const { figure, range, frames } = await open(page, "3.6", "smote");
  const { x, y, width, height } = await range.boundingBox();
  assert.ok(height >= 44 && x + width <= phone.viewport.width);
  const screen = await page.context().newCDPSession(page);
  const touch = (type, share) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [{ x: x + share * width, y: y + height / 2 }],
    });
  await touch("touchStart", 0.25);
  await touch("touchMove", 0.4);
  await touch("touchMove", 0.5);
  await assertShows(figure, frames[2]);
  await touch("touchMove", 1);
  await assertShows(figure, frames[4]);
});

onEachScreen("a slider plays round, until it is paused or moved", async (page) => {
  await page.clock.install();
  const { figure, range, frames } = await open(page, "3.6", "smote");
  await page.clock.pauseAt(Date.now() + 60_000);
  await figure.getByRole("button", { name: "Play" }).click();
  await assertShows(figure, frames[2]);
  await page.clock.runFor(3000);
  await assertShows(figure, frames[0]);
  await figure.getByRole("button", { name: "Pause" }).click();
  await page.clock.runFor(3000);
  await assertShows(figure, frames[0]);
  await figure.getByRole("button", { name: "Play" }).click();
  await range.fill("3");
  await page.clock.runFor(3000);
  await assertShows(figure, frames[3]);
});

onEachScreen("the frame that is shown is the one that is saved", async (page) => {
  const { figure, range, frames } = await open(page, "3.3", "weight");
  const saved = async (k) => {
    await range.fill(String(k));
    await assertShows(figure, frames[k]);
    await figure.locator("img").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Save with its caption" }).click(),
    ]);
    await page.keyboard.press("Escape");
    return fs.readFileSync(await download.path());
  };
  const first = await saved(0);
  assert.equal(first.toString("latin1", 1, 4), "PNG");
  assert.ok(!first.equals(await saved(20)), "another frame gives another picture");
  assert.ok(first.equals(await saved(0)), "the same frame gives the same picture");
});

onScreen(
  { ...phone, javaScriptEnabled: false },
  "without scripts there is one frame",
  async (page) => {
    await page.goto(pathToFileURL(`${book}/3.3.html`).href);
    const figure = page.locator("#figure-weight + .figure");
    assert.ok(await figure.locator("img").isVisible());
    assert.ok(!(await figure.locator("input").isVisible()));
    const still = framesOf("3.3-weight").find((frame) => frame.isStill);
    const src = await figure.locator("img").getAttribute("src");
    assert.ok(fs.readFileSync(`${book}/${src}`, "utf8").includes(`>${still.setting}<`));
  },
);

onScreen(laptop, "paper and Markdown have the picture and no controls", async (page) => {
  const { figure, range } = await open(page, "3.3", "weight");
  await page.emulateMedia({ media: "print" });
  assert.ok(await figure.locator("img").isVisible());
  assert.ok(!(await range.isVisible()));
  const markdown = fs.readFileSync(`${book}/3.3.md`, "utf8");
  assert.match(markdown, /\]\(figures\/3\.3-weight\.svg\)/);
  assert.doesNotMatch(markdown, /<input|<button/);
});
