import init from "./site/knownafter-engine.js";

await init();

export { evaluate } from "./site/knownafter-engine.js";
