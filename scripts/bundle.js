// Trunk's build hook: bundles the glue and the styles into the site that it is assembling.
import process from "node:process";
import { build } from "esbuild";

const common = { outdir: process.env.TRUNK_STAGING_DIR, bundle: true, target: "es2022", minify: true, logLevel: "warning" };

await build({
  ...common,
  entryPoints: {
    main: "web/glue/main.ts",
    frame: "web/glue/frame.ts",
    browser: "web/glue/browser.ts",
    editor: "web/glue/editor.ts",
    worker: "web/glue/worker.ts",
    style: "static/styles/index.css",
    guide: "static/guide.css",
  },
  // wasm-bindgen writes the first two, and the editor is loaded only where it is needed.
  external: ["./knownafter-app.js", "./knownafter-engine.js", "./editor.js"],
  format: "esm",
});

// A classic script, since another origin's module would need CORS headers.
await build({ ...common, entryPoints: ["web/glue/embed.ts"], format: "iife" });
