// Inputs near and past the limits, in the page, where the stack is smaller than in a native test.
import { expect, test } from "./playground.js";

const times = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => line(n)).join("");
const output = (value: string): string => `output "o" {\n  value = ${value}\n}\n`;

const WITHIN: Record<string, [text: string, value: string]> = {
  "a chain of 5,000 operators": [output(`0${" + 1".repeat(5_000)}`), "5000"],
  "a chain of 5,000 locals": [
    `locals {\nn0 = 0\n${times(5_000, (n) => `n${n + 1} = local.n${n} + 1\n`)}}\n${output("local.n5000")}`,
    "5000",
  ],
  "100 levels of nesting": [output(`${"abs([".repeat(50)}7${"][0])".repeat(50)}`), "7"],
  "10,000 instances": [`resource "a_b" "c" {\n  count = 10000\n}\n`, "10000"],
  "2 MB of source": [`locals {\n${times(20_000, (n) => `n${n} = "${"x".repeat(90)}"\n`)}}\n${output("length(local.n7)")}`, "90"],
};

for (const [name, [text, value]] of Object.entries(WITHIN)) {
  test(`${name} is evaluated`, async ({ page, playground }) => {
    await page.getByLabel("Open files").setInputFiles({ name: "main.tf", mimeType: "", buffer: Buffer.from(text) });
    await expect(playground.value).toHaveText(value);
  });
}

test("a runaway is refused by its limit, and the next edit is answered", async ({ playground }) => {
  await playground.write("[for a in range(1000) : [for b in range(1000) : range(1000)]]", playground.expression);
  await expect(playground.problems).toContainText("Beyond knownafter's limits");
  await playground.write("6 * 7", playground.expression);
  await expect(playground.value).toHaveText("42");
});
