// What wasm-bindgen generates for web/app, declared here so that type checks need no build.

/** Loads the wasm and runs its `main`. */
export default function init(): Promise<unknown>;
