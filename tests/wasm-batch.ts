// Answers each line of JSON on standard input with the built engine in ./dist, for `check --run`.
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import type * as Engine from "../web/glue/knownafter-engine.js";

const engine = (await import(pathToFileURL("dist/knownafter-engine.js").href)) as typeof Engine;
engine.initSync({ module: await readFile("dist/knownafter-engine_bg.wasm") });

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(engine.evaluate(JSON.parse(line))));
}
