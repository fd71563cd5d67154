import assert from "node:assert/strict";
import { isInView, laptop, onEachScreen, onScreen, settled, visit } from "./browser.mjs";

async function results(page, query) {
  await page.getByRole("searchbox").fill(query);
  await page.locator("#search :is(li, .nothing):visible").first().waitFor();
  return page.$$eval("#search li a", (links) =>
    links.map((link) => ({ href: link.getAttribute("href"), text: link.textContent })),
  );
}

onEachScreen("the search finds English, Chinese and an equation's number", async (page) => {
  await visit(page, "index.html");
  await page.getByRole("button", { name: "Search" }).click();
  const first = async (query) => (await results(page, query))[0];

  for (const query of ["3.27", "(3.27)", "式（３.２７）"]) {
    assert.equal((await first(query)).href, "3.3.html#eq-3.27", query);
  }
  assert.equal((await first("3.4")).href, "3.2.html#eq-3.4");
  assert.match((await first("newton's")).href, /^3\.3\.html#/);
  assert.match((await first("Regularization")).text, /^regularisation/);
  assert.match((await first("cross validation")).text, /^cross-validation/);
  assert.match((await first("逻辑回归")).text, /^logistic regression/);
  assert.match((await first("散度")).href, /^3\.4\.html#/);
  assert.match((await first("hessian 矩阵")).text, /^Hessian/);
  assert.deepEqual(await results(page, "<b>zebra 斑马 (.*["), []);

  await results(page, "类内散度");
  await page.locator("#search li a").first().click();
  await page.waitForURL(/3\.4/);
  await settled(page);
  assert.ok(await isInView(page.locator("p:has(> :target)", { hasText: "类内散度矩阵" })));
});

onScreen(laptop, "the search works from the keyboard, and within a page", async (page) => {
  await visit(page, "3.6.html");
  await page.keyboard.press("/");
  await page.keyboard.type("3.48");
  await page.keyboard.press("Enter");
  await page.waitForURL(/#eq-3\.48/);
  assert.ok(!(await page.getByRole("searchbox").isVisible()));

  await page.keyboard.press("/");
  const [, second] = await results(page, "threshold");
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL((url) => decodeURI(url.href).endsWith(second.href));
});
