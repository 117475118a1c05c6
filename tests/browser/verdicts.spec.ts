// A verdict claims no more than is known.
import { expect, test } from "./playground.js";

test("what the verdict assumes is shown with it, in Markdown too", async ({ page, playground }) => {
  await playground.write('resource "a_b" "c" {}\n');
  await expect(playground.verdict).toHaveText(/^✓/);
  await expect(page.getByRole("note", { name: "Assuming" })).toContainText("nothing exists yet");
  expect(await playground.share("Markdown")).toMatch(/The plan creates.*nothing exists yet/);
});

test("a value that we were not told means that we cannot tell", async ({ playground }) => {
  await playground.write('variable "n" {}\nresource "a_b" "c" {\n  count = var.n\n}\n');
  await expect(playground.verdict).toContainText("Cannot tell without var.n");
});

test("the expression box neither decides the verdict nor freezes the results", async ({ playground }) => {
  await playground.write("locals {\n  a = 1\n}\n");
  await playground.write('1 + "one"', playground.expression);
  await expect(playground.result).toContainText("Invalid operand");
  await expect(playground.verdict).toHaveText(/^✓/);

  await playground.write("local.a +", playground.expression);
  await expect(playground.result).toContainText("expression");
  await playground.write("locals {\n  a = 42\n}\n");
  await expect(playground.items.filter({ hasText: "local.a" })).toContainText("42");
  await expect(playground.verdict).toHaveText(/^✓/);
  await expect(playground.verdict).not.toContainText("Stale");
});

test("a version that required_version excludes is evaluated on request", async ({ page, playground }) => {
  await playground.write('terraform {\n  required_version = ">= 1.10"\n}\nlocals {\n  a = 6 * 7\n}\n');
  await expect(page.getByRole("region", { name: "Results" })).toContainText("Unsupported Terraform Core version");
  await playground.button("Evaluate anyway").click();
  await expect(playground.value).toHaveText("42");
  await page.reload();
  await expect(playground.value).toHaveText("42");
  await playground.button("Respect required_version").click();
  await expect(playground.verdict).toHaveText(/^✕/);
});
