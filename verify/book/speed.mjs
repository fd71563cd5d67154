// Reports how soon a page can be read on a phone: its screen is drawn, with the formulas on it typeset.
// The processor is slowed four times, as in Lighthouse's profile of a phone. It is a measurement, not a test.

import { book, onScreen, phone } from "./browser.mjs";

function whenReadable() {
  window.readable = new Promise((resolve) => {
    addEventListener("DOMContentLoaded", async () => {
      await new Promise(requestAnimationFrame);
      await document.fonts.ready;
      requestAnimationFrame(() => setTimeout(() => resolve(Math.round(performance.now()))));
    });
  });
}

for (const address of ["3.2.html", "3.3.html", "3.3.html#eq-3.30", "3.4.html", "primer.html"]) {
  onScreen(phone, address, async (page) => {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.addInitScript(whenReadable);
    const times = [];
    for (let run = 0; run < 5; run++) {
      await page.goto("about:blank");
      await page.goto(`file://${book}/${address}`);
      times.push(await page.evaluate(() => window.readable));
    }
    console.log(`${address}: ${times.join(", ")} ms`);
  });
}
