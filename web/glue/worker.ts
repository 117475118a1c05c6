// Runs the engine off the main thread. The other end is web/app/src/engine/worker.rs.
import { EngineParts } from "./engine-parts.js";

type Name = "view" | "inspect" | "tokens" | "completions" | "roots" | "reference" | "tidy" | "reproduce";
type Call = [name: Name, first?: unknown, second?: unknown];

/** No call has an answer of this shape, which the page takes to mean that the engine could not be loaded. */
const NOT_LOADED = false;

async function answer(parts: EngineParts, [name, first, second]: Call): Promise<unknown> {
  try {
    return parts.engine[name](first, second);
  } catch (error) {
    if (parts.isWhole || !(error instanceof WebAssembly.RuntimeError)) throw error;
  }
  try {
    await parts.restart();
    await parts.addRest();
  } catch {
    return NOT_LOADED;
  }
  return parts.engine[name](first, second);
}

function serve(parts: EngineParts): void {
  let views = 0;
  addEventListener("message", ({ data: call }: MessageEvent<Call>) => {
    // A trap in the whole engine is reported: the page sees the worker's error event, and starts another.
    answer(parts, call).then((reply) => postMessage(reply), reportError);
    // Someone who does more than read will soon need the rest. If it fails to load now, it is tried again then.
    if (call[0] === "view" && ++views === 2) parts.addRest().catch(() => undefined);
  });
  postMessage("ready");
}

EngineParts.start().then(serve, reportError);
