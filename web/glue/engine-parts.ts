// Loads the engine in the two parts that scripts/split-engine makes. A call into the rest traps until that is added.
import { joinRest } from "./join-rest.js";
import * as firstCopy from "./knownafter-engine.js";

export type Engine = typeof firstCopy;

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

export class EngineParts {
  #restarts = 0;
  #rest?: Promise<void>;
  isWhole: boolean;

  private constructor(
    public engine: Engine,
    private readonly first: WebAssembly.Module,
    private exports: WebAssembly.Exports,
  ) {
    this.isWhole = !this.#restName();
  }

  static async start(): Promise<EngineParts> {
    const first = await compile("engine-first.wasm");
    return new EngineParts(firstCopy, first, await firstCopy.default({ module_or_path: first }));
  }

  /** A trap can leave the memory in any state. The bindings hold one instance for good, so this takes a new copy. */
  async restart(): Promise<void> {
    await this.#rest?.catch(() => undefined);
    const copy = new URL(`knownafter-engine.js?copy=${++this.#restarts}`, import.meta.url);
    this.engine = (await import(copy.href)) as Engine;
    this.exports = await this.engine.default({ module_or_path: this.first });
    [this.#rest, this.isWhole] = [undefined, false];
  }

  addRest(): Promise<void> {
    const add = async (): Promise<void> => {
      await joinRest(this.exports, await compile(this.#restName()));
      this.isWhole = true;
    };
    return (this.#rest ??= this.isWhole ? Promise.resolve() : add());
  }

  #restName(): string {
    return new TextDecoder().decode(WebAssembly.Module.customSections(this.first, "rest")[0]);
  }
}
