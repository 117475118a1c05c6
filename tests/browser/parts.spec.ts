// The two parts of the engine, in Node, held to the whole.
import { readFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import { galleryQueries, queryFor } from "../../scripts/queries.js";
import { joinRest } from "../../web/glue/join-rest.js";
import type * as Engine from "../../web/glue/knownafter-engine.js";
import { DIST } from "./site.js";

const compile = async (file: string): Promise<WebAssembly.Module> => WebAssembly.compile(await readFile(new URL(file, DIST)));

let copies = 0;

async function start(module: WebAssembly.Module): Promise<[typeof Engine, WebAssembly.Exports]> {
  const engine = (await import(new URL(`knownafter-engine.js?parts=${++copies}`, DIST).href)) as typeof Engine;
  return [engine, engine.initSync({ module })];
}

test("the first part answers as the whole does or traps, and with the rest it always answers", async () => {
  const first = await compile("engine-first.wasm");
  const rest = await compile(new TextDecoder().decode(WebAssembly.Module.customSections(first, "rest")[0]));
  const [[whole], [joined, exports]] = [await start(await compile("knownafter-engine_bg.wasm")), await start(first)];
  await joinRest(exports, rest);

  const examples = (whole.reference() as { example: string }[]).map(({ example }) => example);
  const tables = ['regexall("(?i)\\\\p{Greek}+", "αΒ c")', 'length("e\\u0301🇩🇪")', 'upper("ǆß")', 'textencodebase64("é", "IBM437")'];
  const queries = [
    ...[...examples, ...tables].map((expression) => queryFor({ "main.tf": "" }, { expression, phase: "apply" })),
    ...[...galleryQueries().values()].flatMap((query) => [query, { ...query, profile: "terraform-0.11" }]),
  ];
  let [[alone], traps] = [await start(first), 0];
  for (const query of queries) {
    const expected = whole.view(query);
    expect(joined.view(query)).toEqual(expected);
    try {
      expect(alone.view(query)).toEqual(expected);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      [[alone], traps] = [await start(first), traps + 1];
    }
  }
  expect(Math.min(traps, queries.length - traps)).toBeGreaterThan(30);
});
