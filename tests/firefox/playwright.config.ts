// Playwright only runs these tests. It needs a patched Firefox of its own, so Puppeteer drives the ordinary one.
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results/firefox",
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  // Generous, because these tests are about what happens and never about how soon.
  timeout: 180_000,
  expect: { timeout: 30_000 },
});
