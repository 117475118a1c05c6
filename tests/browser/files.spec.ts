import { expect, test } from "./playground.js";

test("a module in a second file is evaluated, and follows a rename", async ({ page, playground }) => {
  await playground.write('module "store" {\n  source = "./store"\n}\noutput "size" {\n  value = module.store.size\n}\n');
  await playground.addFile("store/main.tf", 'output "size" {\n  value = 6 * 7\n}\n');
  await expect(playground.value).toHaveText("42");

  await playground.button("Rename store/main.tf").click();
  await page.getByLabel("File path").fill("elsewhere/main.tf");
  await playground.button("Rename").click();
  await expect(playground.tab("elsewhere/main.tf")).toBeVisible();
  await expect(page.getByRole("region", { name: "Overview" })).toContainText("./store");
});

test("terraform.tfvars sets variables", async ({ playground }) => {
  await playground.write("var.replicas", playground.expression);
  await playground.tab("terraform.tfvars").click();
  await playground.write('replicas = "2"');
  await expect(playground.value).toHaveText('"2"');
});

test("a path that is taken or leaves the folder is refused", async ({ page, playground }) => {
  await playground.button("Add a file").click();
  for (const [path, reason] of Object.entries({ "main.tf": "Another file", "../up.tf": "relative", "": "relative" })) {
    await page.getByLabel("File path").fill(path);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText(reason);
  }
  await page.keyboard.press("Escape");
  await expect(playground.button("Add a file")).toBeFocused();
  await expect(playground.group("Files").getByRole("button")).toHaveCount(2);
});

test("each file has its own undo history", async ({ playground }) => {
  const original = await playground.text();
  await playground.editor.pressSequentially("# main ");
  await playground.tab("terraform.tfvars").click();
  await playground.editor.pressSequentially("# vars ");

  await playground.tab("main.tf").click();
  await playground.editor.press("ControlOrMeta+z");
  expect(await playground.text()).toBe(original);
  await playground.tab("terraform.tfvars").click();
  await expect(playground.editor).toContainText("# vars");
});

test("removing a file can be undone", async ({ playground }) => {
  await playground.addFile("extra.tf", "locals {\n  extra = 1\n}\n");
  const item = playground.items.filter({ hasText: "local.extra" });
  await expect(item).toBeVisible();

  await playground.button("Remove extra.tf").click();
  await expect(item).toBeHidden();
  await playground.button("Undo").click();
  await expect(item).toBeVisible();
  await expect(playground.editor).toContainText("extra = 1");
});
