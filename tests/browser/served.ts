// What the tests of both browsers start from: the built site, served once for each worker.
import { test as base } from "@playwright/test";
import { serveSite, type Site } from "./site.js";

export const test = base.extend<object, { site: Site }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
});
