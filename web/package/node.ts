import { readFileSync } from "node:fs";
import { initSync } from "./site/knownafter-engine.js";

initSync({ module: readFileSync(new URL("site/knownafter-engine_bg.wasm", import.meta.url)) });

export { evaluate } from "./site/knownafter-engine.js";
