// What wasm-bindgen generates for web/app, declared here so that type checks need no build.
import type { Settings } from "./messages.js";

export default function init(): Promise<unknown>;

export function startPage(): void;
export function startWidget(settings: Settings): Promise<void>;
