import { expect, test } from "./playground.js";

test("the page opens on the step at which versions part", async ({ playground }) => {
  await expect(playground.items.first()).toContainText("aws_ebs_volume.data · count");
  await expect(playground.step).toContainText("versions part here");
  await expect(playground.stepped).toHaveText('var.replicas > 0 && local.key != ""');
});

test("stepping into a local leaves a way back to the same step", async ({ playground }) => {
  await playground.button("First unknown").click();
  await playground.button("Step into local.key").click();
  await expect(playground.heading).toContainText("local.key");
  await expect(playground.stepped).toHaveText("aws_kms_key.main.arn");

  await playground.button("aws_ebs_volume.data · count").click();
  await expect(playground.heading).toContainText("aws_ebs_volume.data · count");
  await expect(playground.stepped).toHaveText("local.key");
});

test("stepping into a module's output opens its file", async ({ playground }) => {
  await playground.write('module "store" {\n  source = "./store"\n}\n');
  await playground.addFile("store/main.tf", 'output "size" {\n  value = 6 * 7\n}\n');
  await playground.tab("main.tf").click();
  await playground.write("module.store.size", playground.expression);
  await playground.stepper.getByRole("button", { name: /^Step into module\.store/ }).click();
  await expect(playground.tab("store/main.tf")).toHaveAttribute("aria-current", "true");
  await expect(playground.stepped).toHaveText("6 * 7");
});

test("a loop is folded, and arrow keys enter only an open fold", async ({ page, playground }) => {
  await playground.write("[for n in [1, 2, 3] : n * 10]", playground.expression);
  const turns = playground.stepper.locator("button[aria-expanded]");
  await expect(turns).toHaveCount(3);
  await expect(playground.stepper.locator(".folds .step")).toHaveCount(0);

  await turns.nth(1).click();
  await page.keyboard.press("End");
  await expect(playground.step.locator("mark").first()).toHaveText("20");
  await expect(playground.stepped).toHaveText("n * 10");

  await turns.nth(1).click();
  await expect(playground.step.locator("mark").first()).toHaveText("[10, 20, 30]");
});

test("First error opens the turn of a loop that failed", async ({ playground }) => {
  await playground.write('[for text in ["1", "two"] : tonumber(text)]', playground.expression);
  await playground.button("First error").click();
  await expect(playground.stepper.getByRole("heading")).toContainText("Inside step");
  await expect(playground.step).toContainText('"two"');
});

test("a long list is drawn around the selected step, and every step can be reached", async ({ page, playground }) => {
  await playground.write(`0${" + 1".repeat(200)}`, playground.expression);
  await expect(playground.stepper.getByRole("heading")).toContainText("Step 200 of 200");
  await playground.button("120 earlier").click();
  await expect(playground.step).toContainText("119 + 1 is 120");
  await page.keyboard.press("Home");
  await expect(playground.step).toContainText("0 + 1 is 1");
  await expect(playground.button("120 later")).toBeVisible();
});
