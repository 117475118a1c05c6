// Trunk's last hook: optimises the engine, and cuts it into what the gallery runs and the rest, which
// web/glue/engine-parts.ts loads when it is needed. The whole engine stays in the site too, for Node.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Engine from "../../web/glue/knownafter-engine.js";
import { galleryQueries } from "../queries.js";
import { customSection, withoutSections } from "./binary.js";
import { lateConstants, takeConstants } from "./constants.js";

const scratch = mkdtempSync(join(tmpdir(), "knownafter-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const inScratch = (name: string): string => join(scratch, name);
const inSite = (name: string): string => join(process.env.TRUNK_STAGING_DIR ?? "dist", name);

const LINKED = join(process.env.CARGO_TARGET_DIR ?? "target", "wasm32-unknown-unknown/wasm/knownafter-engine.wasm");
const [WHOLE, FIRST] = [inSite("knownafter-engine_bg.wasm"), inSite("engine-first.wasm")];

function optimised(path: string): Buffer {
  execFileSync("wasm-opt", ["-Os", path, "-o", inScratch("optimised")]);
  return readFileSync(inScratch("optimised"));
}

interface Instrumented {
  memory: WebAssembly.Memory;
  __write_profile: (address: number, room: number) => number;
}

/** Which functions run while each example is opened, in the page or in a widget, and seen on other versions. */
async function profile(): Promise<Uint8Array> {
  execFileSync("wasm-split", ["--instrument", WHOLE, "-o", inScratch("instrumented")]);
  copyFileSync(inSite("knownafter-engine.js"), inScratch("engine.mjs"));
  const engine = (await import(pathToFileURL(inScratch("engine.mjs")).href)) as typeof Engine;
  const exports = engine.initSync({ module: readFileSync(inScratch("instrumented")) });
  for (const query of galleryQueries().values()) {
    engine.view(query);
    for (const profile of ["terraform-0.11", "terraform-0.12", ""]) {
      for (const phase of ["plan", "apply"]) engine.view({ ...query, profile, scenario: { ...query.scenario, phase } });
    }
    for (const text of Object.values(query.scenario.files)) {
      engine.tokens(text);
      engine.tidy(text);
    }
  }
  const [{ memory, __write_profile }, pages, page] = [exports as unknown as Instrumented, 16, 65_536];
  const address = memory.grow(pages) * page;
  return new Uint8Array(memory.buffer, address, __write_profile(address, pages * page));
}

/** It comes before optimising, which would move code from one function to another. */
async function split(): Promise<void> {
  writeFileSync(inScratch("profile"), await profile());
  const outputs = ["-o1", inScratch("first"), "-o2", inScratch("rest")];
  execFileSync("wasm-split", [WHOLE, "--no-placeholders", "--symbolmap", "--profile", inScratch("profile"), ...outputs]);
  const lateFunctions = new Set(readFileSync(inScratch("rest.symbols"), "utf8").match(/(?<=^\d+:).*/gm));
  for (const name of readFileSync(inScratch("first.symbols"), "utf8").match(/(?<=^\d+:).*/gm) ?? []) lateFunctions.delete(name);

  const blanked = readFileSync(inScratch("first"));
  const constants = takeConstants(blanked, lateConstants(readFileSync(LINKED), lateFunctions));
  writeFileSync(inScratch("first"), blanked);
  const first = optimised(inScratch("first"));
  const rest = Buffer.concat([optimised(inScratch("rest")), customSection("constants", constants)]);
  // The first part names the rest by a hash of both, so that a cache can never pair the parts of two builds.
  const name = `engine-rest-${createHash("sha256").update(first).update(rest).digest("hex").slice(0, 12)}.wasm`;
  writeFileSync(inSite(name), rest);
  writeFileSync(FIRST, Buffer.concat([first, customSection("rest", Buffer.from(name))]));
}

writeFileSync(WHOLE, withoutSections(readFileSync(WHOLE), /^(linking$|reloc\.)/));
const canSplit = !spawnSync("wasm-split", ["--version"]).error;
if (canSplit) await split();
writeFileSync(WHOLE, optimised(WHOLE));
if (!canSplit) {
  console.warn("wasm-split, from Binaryen, is not installed, so the page will load the whole engine at once.");
  copyFileSync(WHOLE, FIRST);
}
