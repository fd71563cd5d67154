// The links between the book and the report: in this build, and in small ones that hold only
// section 3.1, whose real checks are run on its real page and on a copy with a typing mistake.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { book, build, isInView, onEachScreen, settled, visit } from "./browser.mjs";

const root = path.resolve(import.meta.dirname, "../..");
const report = path.join(build, "report");
const section = "3.1_basic_form";
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

assert.ok(fs.existsSync(path.join(book, "report.html")), "These tests need a run of verify/run.");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "melon-"));
after(() => fs.rmSync(scratch, { recursive: true }));

function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** Runs the checks of 3.1 on a copy of its page, edited, and gives the folder with their report. */
function runSuite(name, edit) {
  const project = path.join(scratch, name);
  for (const folder of [`chapters/${section}`, `verify/${section}`]) {
    fs.cpSync(path.join(root, folder), path.join(project, folder), { recursive: true });
  }
  const source = path.join(project, `chapters/${section}/1_linear_model.cpp`);
  write(source, edit(read(source)));
  const folder = path.join(project, "build/report");
  const journal = path.join(folder, "journals/check-3.1.jsonl");
  write(journal, "");
  const env = { ...process.env, MELON_JOURNAL: journal, MELON_PAGES: project };
  spawnSync(path.join(build, "verify/check-3.1"), { env });
  spawnSync(path.join(build, "verify/write-report"), [folder, "check-3.1", "check-3.2"]);
  return folder;
}

function weave(folder) {
  const project = path.join(folder, "../..");
  write(path.join(project, "docs/book/index.md"), "# Front\n");
  write(
    path.join(project, "CMakeLists.txt"),
    `cmake_minimum_required(VERSION 4.4)
     project(small NONE)
     add_custom_target(melon)
     add_subdirectory(chapters/${section})
     include("${root}/common/cmake/Book.cmake")`,
  );
  write(
    path.join(project, `chapters/${section}/CMakeLists.txt`),
    `add_executable(lesson IMPORTED GLOBAL)
     file(GLOB page [0-9]*.cpp)
     set_target_properties(lesson PROPERTIES
       IMPORTED_LOCATION "${build}/bin/melon-3.1-basic-form" MELON_PAGE "\${page}")
     set_property(GLOBAL PROPERTY MELON_SECTIONS lesson)`,
  );
  execFileSync("cmake", ["-S", ".", "-B", "build", "-G", "Ninja"], { cwd: project });
  execFileSync("cmake", ["--build", "build", "--target", "book"], { cwd: project });
  return folder;
}

const mistype = (text) => text.replace("+ b. \\tag{3.2}", "- b. \\tag{3.2}");
const failed = weave(runSuite("failed", mistype));
const unwoven = runSuite("unwoven", mistype);

async function follow(page, link) {
  await Promise.all([page.waitForEvent("load"), link.click()]);
  await settled(page);
}

const openChecks = (page) => page.locator("details.checks[open]");
const scrollsSideways = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);

onEachScreen("the report leads to an equation's evidence, and that leads back", async (page) => {
  await visit(page, "index.html", report);
  assert.match(await page.locator(".verdict").innerText(), /^Passed/);
  assert.equal(await page.locator(".unwoven, .failure").count(), 0);
  assert.ok(await page.evaluate(() => document.body.scrollHeight < 3 * innerHeight));
  await follow(page, page.locator("[id='eq-3.30'] a"));

  const checks = openChecks(page);
  assert.ok(await isInView(checks));
  for (const what of ["gradient against differences", "Hessian against differences"]) {
    const text = await checks.locator("li", { hasText: what }).first().innerText();
    assert.match(text, /got\s.*\d.*\sexpected\s.*\d.*\srelative error \S+, tolerance 1e-8/s);
  }
  assert.match(await checks.innerText(), /\(3\.30\) as it is typeset, against its function/);
  assert.match(await checks.locator("pre").innerText(), /expect_derivatives/);
  const figure = checks.locator("img").first();
  await figure.scrollIntoViewIfNeeded();
  await figure.evaluate((image) => image.decode());
  assert.ok(!(await scrollsSideways(page)));

  await follow(page, checks.locator(".check-name a").nth(1));
  assert.match(await page.locator("details.check[open] pre").innerText(), /"[^"]*3\.30/);
  assert.ok(!(await scrollsSideways(page)));
  await follow(page, page.locator("main a[href='report.html']"));
  assert.match(await page.locator(".verdict").innerText(), /^Passed/);
});

onEachScreen("a formula that is not judged is shown, with the reason", async (page) => {
  await visit(page, "3.5.html");
  const excused = page.locator(".evidence .excused li");
  assert.match(await excused.innerText(), /a minimum over pairs/);
  assert.equal(await excused.locator(".katex").count(), 1);
});

test("the report and the book count alike, and each link of the report has its target", () => {
  const links = [
    ...read(report, "index.html").matchAll(/href="([^"#]*)#?([^"]*)">.*?(\d+ of \d+)</g),
  ];
  const records = JSON.parse(read(report, "checks.json"));
  const folders = new Set(records.map((record) => path.dirname(record.file)));
  assert.equal(links.length, 48 + folders.size);
  for (const [, file, anchor, count] of links) {
    const text = read(report, file);
    const start = text.indexOf(anchor ? `id="${anchor}"` : "<h1");
    assert.notEqual(start, -1, `${file}#${anchor}`);
    const tally = text.slice(start).match(/\d+ of \d+ checks passed[^<.]*/)[0];
    assert.equal(tally, `${count} checks passed`, `${file}#${anchor}`);
  }
});

test("with all its evidence each language takes at most 20 MB, apart from the PDFs", () => {
  for (const cwd of [book, path.join(book, "zh")]) {
    const files = fs.globSync("**/*.*", { cwd, exclude: ["pdf/**", "zh/**"] });
    const bytes = files.reduce((sum, file) => sum + fs.statSync(path.join(cwd, file)).size, 0);
    assert.ok(bytes > 0 && bytes <= 20e6, `${bytes} bytes in ${cwd}`);
  }
});

onEachScreen("a failure comes first, and leads to both values in the book", async (page) => {
  await visit(page, "index.html", failed);
  assert.match(await page.locator(".verdict").innerText(), /^Failed\. 7 of 8 checks pass/);
  assert.equal(await page.locator("h2").first().innerText(), "Failures");
  assert.ok(!(await scrollsSideways(page)));
  await follow(page, page.locator(".failure a"));
  const check = page.locator("details.check[open]");
  assert.ok(await isInView(check));
  const text = await check.locator(".failed li", { hasText: "(3.2) as it is typeset" }).innerText();
  const [, typeset, computed] = text.match(/typeset\s+(-?\d\S*)\s+function\s+(\S+)/);
  assert.ok(Math.abs(typeset - computed) > 1e-3);
  await follow(page, page.locator("main a[href='report.html']"));
  assert.match(await page.locator(".verdict").innerText(), /^Failed/);
});

onEachScreen("a failure comes first under its equation", async (page) => {
  await visit(page, "index.html", failed);
  const link = page.locator("[id='eq-3.2'] a");
  assert.match(await link.innerText(), /✗ 7 of 8/);
  await follow(page, link);
  assert.match(await openChecks(page).locator("summary").innerText(), /7 of 8 .* 1 FAILED/);
  assert.match(await openChecks(page).locator(".check-name").first().innerText(), /^✗ Every step/);
});

onEachScreen("without a book the report shows the failure, and has no dead link", async (page) => {
  await visit(page, "index.html", unwoven);
  assert.match(await page.locator(".failure pre").first().innerText(), /got.*expected.*tolerance/s);
  assert.ok(await page.locator(".unwoven").isVisible());
  const addresses = await page.locator("a[href]").evaluateAll((all) => all.map((a) => a.href));
  for (const address of addresses) assert.ok(fs.existsSync(new URL(address)), address);
});
