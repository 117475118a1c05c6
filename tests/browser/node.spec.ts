// The built engine, loaded in Node with no browser.
import { readFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import type * as Engine from "../../web/glue/knownafter-engine.js";
import { DIST } from "./site.js";

let engine: typeof Engine;

test.beforeAll(async () => {
  engine = (await import(new URL("knownafter-engine.js", DIST).href)) as typeof Engine;
  engine.initSync({ module: await readFile(new URL("knownafter-engine_bg.wasm", DIST)) });
});

const request = (expression: string): object => ({ expression, profile: "terraform-1.9", phase: "plan" });

test("evaluate takes and returns plain objects", () => {
  const files = { "main.tf": 'resource "a_b" "c" {}' };
  expect(engine.evaluate({ ...request('[7 / 2, "i-${a_b.c.id}"]'), files })).toMatchObject({
    result: { type: ["tuple", ["number", "string"]], value: ["3.5", { $unknown: { not_null: true, prefix: "i-" } }] },
    outputs: {},
    instances: ["a_b.c"],
    diagnostics: [],
  });
});

test("a request that cannot be read gets an error diagnostic", () => {
  expect(engine.evaluate({ files: 1 })).toMatchObject({ diagnostics: [{ severity: "error" }] });
});

test("randomness is filled in, unless the request gives a seed", () => {
  const uuid = { ...request("uuid()"), phase: "apply" };
  expect(engine.evaluate(uuid)).not.toEqual(engine.evaluate(uuid));
  expect(engine.evaluate({ ...uuid, seed: 1 })).toEqual(engine.evaluate({ ...uuid, seed: 1 }));
});

test("100 levels of nesting fit the stack, and far more are refused rather than fatal", () => {
  const nested = (depth: number): object => request(`${"abs(".repeat(depth)}1${")".repeat(depth)}`);
  expect(engine.evaluate(nested(50_000))).toMatchObject({ diagnostics: [{ severity: "error" }] });
  expect(engine.evaluate(nested(100))).toMatchObject({ result: { value: "1" } });
});
