// In the package, this folder is the built site.
export * from "../../glue/knownafter-engine.js";
export { default } from "../../glue/knownafter-engine.js";
