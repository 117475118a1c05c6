// Trunk's build hook: bundles the glue and the styles into the site that it is assembling.
import process from "node:process";
import { build } from "esbuild";

await build({
  entryPoints: {
    main: "web/glue/main.ts",
    editor: "web/glue/editor.ts",
    worker: "web/glue/worker.ts",
    style: "static/styles/index.css",
  },
  // wasm-bindgen writes these.
  external: ["./knownafter-app.js", "./knownafter-engine.js"],
  outdir: process.env.TRUNK_STAGING_DIR,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  logLevel: "warning",
});
