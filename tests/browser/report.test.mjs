// Drives the HTML report in Chromium. REGIONFLOW names the binary, and CHROMIUM the browser if it
// is not on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const sample = readFileSync(new URL("report.mlir", import.meta.url), "utf8");
const folder = mkdtempSync(join(tmpdir(), "regionflow-"));
let browser;

before(async () => {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath() });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

// Opens the report of `mlir`, and fails the test if the page throws or asks for anything.
async function withReport(mlir, check) {
  const file = join(folder, "report.html");
  execFileSync(process.env.REGIONFLOW, ["analyze", "--format", "html", "-o", file], { input: mlir });
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  const url = pathToFileURL(file).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  await check(page);
  assert.deepEqual(faults, []);
  await page.close();
}

const row = (page, text) => page.locator(".row", { hasText: text }).first();

test("it shows facts and dims dead code", () =>
  withReport(sample, async (page) => {
    assert.equal(await row(page, "^body").locator(".note").first().textContent(), "%j: [0, 49]");
    const dead = await page.locator(".row.dead .code").allTextContents();
    assert.deepEqual(dead.map((text) => text.trim()), ["vector.print %j : i32"]);
  }));

test("markup from the input stays text", () =>
  withReport(sample, async (page) => {
    assert.match(await row(page, "@counts").textContent(), /note = "<\/script><img src=x>"/);
    await row(page, "%read =").locator(".value").click();
    assert.match(await page.textContent("#why"), /io\.<\/script><img src=z> does not say/);
    assert.match(await page.textContent("#functions"), /<img src=y><!--/);
    assert.equal(await page.locator("img").count(), 0);
  }));

test("a search goes from match to match", () =>
  withReport(sample, async (page) => {
    await page.fill("#search", "ARITH.CMPI");
    assert.equal(await page.textContent("#search-count"), "1 of 2");
    assert.match(await page.textContent(".row.current"), /%more =/);
    await page.press("#search", "Enter");
    assert.match(await page.textContent(".row.current"), /%outside =/);
    assert.deepEqual(await page.locator("mark").allTextContents(), ["arith.cmpi", "arith.cmpi"]);
    await page.fill("#search", "no such text");
    assert.equal(await page.textContent("#search-count"), "no match");
  }));

test("a click highlights a value's uses and explains it", () =>
  withReport(sample, async (page) => {
    await row(page, "^body").locator(".value").first().click();
    assert.deepEqual(await page.locator(".value.chosen").allTextContents(), Array(5).fill("%j"));
    assert.match(await page.textContent("#why"), /%j is \[0, 49\].*arith\.cmpi/s);
    await row(page, "%sum =").locator(".value").first().click();
    assert.match(await page.textContent(".loss"), /an argument of a public function/);
    await row(page, "vector.print").locator(".note").click();
    assert.match(await page.textContent("#why"), /%outside is false/);
  }));

test("a loop widens and then narrows, step by step", () =>
  withReport(sample, async (page) => {
    await page.selectOption("#loops", { index: 1 });
    const seen = [];
    for (;;) {
      const fact = await row(page, "scf.while").locator(".note", { hasText: "%s:" }).textContent();
      seen.push(`${(await page.textContent("#step-name")).split(": ")[1]} ${fact}`);
      if (await page.isDisabled("#step-on")) break;
      await page.click("#step-on");
    }
    assert.equal(seen[0], "entered %s: 0");
    assert.ok(seen.includes("widened %s: [0, 2147483647]"), seen.join());
    assert.equal(seen.at(-1), "narrowed %s: [0, 2450]");
  }));

test("a long listing draws only what is in view, and reaches its end", () => {
  const body = Array.from({ length: 20_000 }, (_, n) => `%c${n} = arith.constant ${n} : i32`);
  return withReport(`func.func @long() {\n${body.join("\n")}\nreturn\n}`, async (page) => {
    assert.ok((await page.locator(".row").count()) < 60);
    await page.fill("#search", "%c19999 ");
    assert.match(await page.textContent(".row.current .notes"), /%c19999: 19999/);
  });
});
