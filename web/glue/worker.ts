// Runs the engine off the main thread. The other end is web/app/src/engine/worker.rs.
import init, { completions, inspect, reference, reproduce, tidy, tokens, view } from "./knownafter-engine.js";

const functions = { view, inspect, tokens, completions, reference, tidy, reproduce };

type Call = [name: keyof typeof functions, first?: unknown, second?: unknown];

// A trap in the wasm is left uncaught: the page sees the worker's error event, and starts another.
addEventListener("message", ({ data: [name, first, second] }: MessageEvent<Call>) => {
  postMessage(functions[name](first, second));
});

init().then(() => postMessage("ready"), reportError);
