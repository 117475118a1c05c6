import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** Undefined where none is installed, which leaves Playwright to use its own. */
function findChromium(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const names = ["chromium", "chromium-browser", "google-chrome"];
  return process.env.CHROMIUM ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export default defineConfig({
  outputDir: "../../test-results",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  // Generous, because these tests are about what happens and never about how soon.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
