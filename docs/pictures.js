// Makes the README's pictures again: `cargo build && npm ci && npm run pictures`. It needs Chromium and Python.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

import { findOnPath } from "../tests/browser/support/browsers.js";
import { ProgramSite } from "../tests/browser/support/program.js";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? findOnPath("chromium") });
const page = await browser.newPage({ viewport: { width: 900, height: 670 }, reducedMotion: "reduce" });
const site = new ProgramSite();
await site.start();
try {
  await page.goto(site.address(await site.playInTerminal(["solitaire", "--deal", "7"], "3 1 5 11 d 14")));
  await page.keyboard.type("?y");
  await page.waitForSelector("[data-heat]");
  await page.screenshot({ path: "docs/solitaire.png" });

  const marks = join(site.program.folder, "marks");
  try {
    site.program.run(["check", "solitaire", "--class", "examples/class", "--out", marks]);
  } catch {
    // The status is 1, because one of the sample programs has a bug.
  }
  await page.goto(pathToFileURL(join(marks, "feedback", "student2-feedback.html")).href);
  await page.getByRole("heading", { name: "Fault in" }).evaluate((heading) => heading.scrollIntoView());
  await page.screenshot({ path: "docs/feedback.png" });
} finally {
  await browser.close();
  await site.stop();
  site.program.remove();
}
