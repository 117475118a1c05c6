// The whole path, once: from typing a configuration to seeing Apply use a value that the user gave.
import { expect, test } from "./playground.js";

const CONFIGURATION = `variable "replicas" {
  default = "0"
}

resource "aws_kms_key" "main" {}

locals {
  key = aws_kms_key.main.arn
}

resource "aws_ebs_volume" "data" {
  count = var.replicas > 0 && local.key != "" ? 1 : 0
}
`;

test("a guarded count fails on 1.9, plans on 1.15, and is explained step by step", async ({ page, playground }) => {
  const { verdict, versions, step, stepped, stepper } = playground;

  await test.step("type it in, leaving the indentation to the editor", async () => {
    await playground.write("");
    await expect(playground.items).toHaveCount(0);
    await page.keyboard.type(CONFIGURATION.replace(/^ +/gm, ""));
    expect(await playground.text()).toBe(CONFIGURATION);
  });

  await test.step("it plans on 1.15", async () => {
    await (await playground.newestGroup()).click();
    await playground.button("Terraform 1.15.5").click();
    await expect(verdict).toHaveText(/^✓.* · Terraform 1\.15$/);
    await expect(await playground.newestGroup()).toContainText("0 instances");
    await expect(playground.underlined).toHaveCount(0);
  });

  await test.step("it fails on 1.9", async () => {
    await versions.filter({ hasText: "1.7 – 1.11" }).click();
    await playground.button("Terraform 1.9.8").click();
    await expect(verdict).toHaveText(/^✕.* · Terraform 1\.9$/);
    await expect(playground.problems).toContainText("Invalid count argument");
    await expect(playground.problems).toContainText("aws_kms_key.main.arn");
    await expect(playground.underlined).toHaveText('var.replicas > 0 && local.key != "" ? 1 : 0');
  });

  await test.step("step through the conversion", async () => {
    await stepper.getByRole("listitem").first().getByRole("button").first().click();
    await expect(step.locator("mark").first()).toHaveText('"0"');
    await playground.button("Next step").click();
    await expect(step.getByRole("img", { name: "Conversion" })).toBeVisible();
    await expect(step.locator("mark").first()).toHaveText("0");
    await expect(step).toContainText(/string.*number/);
    await expect(stepped).toHaveText("var.replicas");
  });

  await test.step("step through the unknown, to where the versions part", async () => {
    await playground.button("First unknown").click();
    await expect(step.locator("mark").first()).toHaveText("unknown string");
    await expect(stepped).toHaveText("local.key");
    await playground.button("Next step").click();
    await playground.button("Next step").click();
    await expect(step).toContainText("versions part here");
    await expect(step.locator("mark").first()).toContainText("unknown bool");
    await expect(stepped).toHaveText('var.replicas > 0 && local.key != ""');
  });

  await test.step("give the unknown a value, which only Apply uses", async () => {
    await playground.group("aws_kms_key.main.arn").getByLabel("Value at apply").fill("arn:aws:kms:key/42");
    await playground.items.filter({ hasText: "local.key" }).click();
    await expect(playground.value).toHaveText("unknown string");
    await playground.button("Apply").click();
    await expect(playground.value).toHaveText('"arn:aws:kms:key/42"');
  });
});
