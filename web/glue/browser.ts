// What the app needs from the browser besides drawing. The other end is web/app/src/browser.rs.
import type * as Editing from "./editor.js";

export { dropped, picked } from "./files.js";

/** Set by `loadEditor`, which a read-only widget never calls. */
export let Editor: typeof Editing.Editor;

export async function loadEditor(): Promise<void> {
  ({ Editor } = await import("./editor.js"));
}

export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
