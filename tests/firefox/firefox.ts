// An ordinary Firefox, driven through WebDriver BiDi, and the page as these tests see it.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";
import { launch, type Browser, type BrowserContext, type Frame, type Page } from "puppeteer-core";
import { test as base } from "../browser/served.js";

export const EDITOR = '[aria-label="File contents"]';
export const EXPRESSION = '[role="textbox"][aria-label="Expression"]';
export const VERDICT = '[aria-label="Verdict"]';
export const PROBLEMS = '[aria-label="Problems"]';
export const VALUE = '[aria-label="Value"] pre';
export const STEP = ".step.selected";
/** The source that the editor marks for the selected step. */
export const STEPPED = ".editor .stepped";

function findFirefox(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ["firefox-esr", "firefox"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.FIREFOX ?? paths.find(existsSync);
  if (!found) throw new Error("Firefox is not on PATH. Install it, or set FIREFOX to the program.");
  return found;
}

/** The playground, or one widget. */
export class Playground {
  constructor(
    readonly page: Page,
    readonly frame: Frame = page.mainFrame(),
  ) {}

  text(selector: string): Promise<string> {
    return this.frame.$$eval(selector, (elements) => elements.map((element) => element.textContent).join(""));
  }

  /** Waits until it does. */
  async shows(selector: string, text: string | RegExp): Promise<void> {
    await expect.poll(() => this.text(selector), { message: selector }).toMatch(text);
  }

  async press(name: string): Promise<void> {
    await this.frame.locator(`::-p-xpath(//button[@aria-label="${name}" or normalize-space()="${name}"])`).click();
  }

  /** Types over what is in a field. */
  async type(selector: string, text: string): Promise<void> {
    const { keyboard } = this.page;
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await this.frame.locator(selector).click();
    await keyboard.down(modifier);
    await keyboard.press("a");
    await keyboard.up(modifier);
    await keyboard.press("Delete");
    await keyboard.type(text);
  }

  async chooseVersion(id: string, name: string): Promise<void> {
    await this.frame.select('select[aria-label="Version"]', id);
    await this.shows(VERDICT, `· ${name}`);
  }
}

interface Fixtures {
  /** Opens an address as somebody who has never been here. The test fails if the page throws or logs an error. */
  visit: (url: string) => Promise<Playground>;
  /** The page, open on its worked example. */
  playground: Playground;
}

export const test = base.extend<Fixtures, { firefox: Browser }>({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const defaultViewport = { width: 1440, height: 900 };
      const firefox = await launch({ browser: "firefox", executablePath: findFirefox(), defaultViewport });
      await use(firefox);
      await firefox.close();
    },
    { scope: "worker" },
  ],

  visit: async ({ firefox }, use) => {
    const errors: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async (url) => {
      const context = await firefox.createBrowserContext();
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await page.goto(url);
      return new Playground(page);
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },

  playground: async ({ visit, site }, use) => {
    const playground = await visit(site.url);
    await playground.shows(STEP, "versions part here");
    await use(playground);
  },
});

export { expect };
