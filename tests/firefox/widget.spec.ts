import { serve } from "../browser/site.js";
import { EDITOR, expect, Playground, STEP, test } from "./firefox.js";

test("widgets work and stay independent in a page from another origin with a strict policy", async ({ visit, site }) => {
  const { origin } = new URL(site.url);
  const widgets = [1, 2].map((n) => `<known-after><pre><code>locals { a = ${n} + 100 }</code></pre></known-after>`);
  const html = `<!doctype html><title>Docs</title><script src="${site.url}embed.js"></script>${widgets.join("")}`;
  // Firefox asks for the host's icon, and logs an error if the policy refuses that.
  const policy = `default-src 'none'; img-src 'self'; script-src ${origin}; frame-src ${origin}`;
  const host = await serve(() => Promise.resolve(html), policy);
  const { page } = await visit(host.url);

  const heights = (): Promise<number[]> =>
    page.$$eval("known-after pre", (blocks) => blocks.map((block) => block.offsetHeight));
  await expect.poll(heights).toEqual([0, 0]);
  const widgetAt = async (index: number): Promise<Playground> =>
    new Playground(page, await (await page.$$("known-after >>> iframe"))[index]!.contentFrame());
  const [first, second] = [await widgetAt(0), await widgetAt(1)];
  await first.shows(STEP, "101");
  await first.type(EDITOR, "locals { a = 6 * 7 }");
  await first.shows(STEP, "42");
  await second.shows(STEP, "102");
  expect(page.url()).toBe(host.url);
  host.close();
});
