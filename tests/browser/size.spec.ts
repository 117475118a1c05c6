// The size budgets, and the part of the engine that is loaded late to meet them.
import { galleryQueries } from "../../scripts/queries.js";
import { compressedSize, EMBED_SCRIPT_BYTES, FIRST_RESULT_BYTES, firstDownload, totalSize } from "./download.js";
import { expect, test } from "./playground.js";

const NEEDS_THE_REST = 'yamldecode("a: 4").a * length(sha512(""))';

test("all that the first result needs is within budget, for every example", async ({ browser, site }) => {
  test.slow();
  const files = await firstDownload(browser, site.url);
  for (const name of galleryQueries().keys()) {
    for (const file of await firstDownload(browser, site.url, `#example/${name}`)) files.add(file);
  }
  expect([...files]).toEqual(expect.arrayContaining(["engine-first.wasm", "knownafter-app_bg.wasm"]));
  expect(await totalSize(files), [...files].join(" ")).toBeLessThanOrEqual(FIRST_RESULT_BYTES);
});

test("embed.js is within budget", async () => {
  expect(await compressedSize("embed.js")).toBeLessThanOrEqual(EMBED_SCRIPT_BYTES);
});

test("the rest of the engine is loaded when an expression needs it", async ({ playground }) => {
  await playground.write(NEEDS_THE_REST, playground.expression);
  await expect(playground.value).toHaveText("512");
});

test("if the rest of the engine does not load, it can be tried again", async ({ page, playground }) => {
  // Not a failed request, which the browser would log as an error.
  await page.route("**/engine-rest-*.wasm", (route) => route.fulfill({ body: "Please sign in to this network." }));
  await playground.write(NEEDS_THE_REST, playground.expression);
  await expect(page.getByRole("alert")).toContainText("could not be loaded");

  await page.unrouteAll();
  await playground.button("Try again").click();
  await expect(playground.value).toHaveText("512");
});
