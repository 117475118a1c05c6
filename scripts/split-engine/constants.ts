// Finds the constants that only the rest of the engine can reach, such as most of Unicode's tables.
//
// The linker is asked to keep its relocations, which list every address that a function or a constant holds. Following
// them from the first part's functions is how the linker itself decides what to keep. The format is described in
// WebAssembly's tool conventions, under "Linking".
import { CODE, dataSegments, Reader, type Segment, section } from "./binary.js";

const [SEGMENT_NAMES, SYMBOL_TABLE] = [5, 8];
const [FUNCTION_SYMBOL, DATA_SYMBOL, SECTION_SYMBOL] = [0, 1, 3];
const [IS_UNDEFINED, HAS_NAME] = [0x10, 0x40];
const RELOCATIONS_WITH_ADDEND = [3, 4, 5, 8, 9, 11, 21, 23];
const RELOCATION_TO_TYPE = 6;

interface LinkerSymbol {
  function?: { index: number; name: string };
  constant?: { start: number; end: number };
}

function subsection(linked: Buffer, wanted: number): Reader {
  const linking = section(linked, "linking");
  linking.number();
  return new Reader(linking.sections().find(({ id }) => id === wanted)?.body ?? Buffer.of());
}

function readSymbols(linked: Buffer, segments: Segment[]): LinkerSymbol[] {
  const [names, reader] = [subsection(linked, SEGMENT_NAMES), subsection(linked, SYMBOL_TABLE)];
  const isReadOnly = names.list(() => [names.sized().toString(), names.number(), names.number()][0] === ".rodata");
  return reader.list(() => {
    const [kind, flags] = [reader.number(), reader.number()];
    if (kind === DATA_SYMBOL) {
      reader.sized();
      if (flags & IS_UNDEFINED) return {};
      const [segment, offset, size] = [reader.number(), reader.number(), reader.number()];
      const start = (segments[segment]?.address ?? NaN) + offset;
      return isReadOnly[segment] ? { constant: { start, end: start + size } } : {};
    }
    const isNamed = kind !== SECTION_SYMBOL && (!(flags & IS_UNDEFINED) || flags & HAS_NAME);
    const [index, name] = [reader.number(), isNamed ? reader.sized().toString() : ""];
    return kind === FUNCTION_SYMBOL ? { function: { index, name } } : {};
  });
}

/** Each place in a section that holds the address of a constant, in order. */
function mentions(linked: Buffer, name: string, symbols: LinkerSymbol[]): { offset: number; start: number; end: number }[] {
  const reader = section(linked, `reloc.${name}`);
  reader.number();
  const relocation = (): ReturnType<typeof mentions> => {
    const [type, offset, symbol] = [reader.number(), reader.number(), reader.number()];
    if (RELOCATIONS_WITH_ADDEND.includes(type)) reader.number();
    const constant = type === RELOCATION_TO_TYPE ? undefined : symbols[symbol]?.constant;
    return constant ? [{ offset, ...constant }] : [];
  };
  return reader.list(relocation).flat();
}

/** A flag for each byte of the code section. A function that is not named counts as part of the first. */
function lateCode(linked: Buffer<ArrayBuffer>, symbols: LinkerSymbol[], names: Set<string>): Uint8Array {
  const late = new Set(symbols.filter((it) => it.function && names.has(it.function.name)).map((it) => it.function?.index));
  const reader = section(linked, CODE);
  const isLate = new Uint8Array(reader.bytes.length);
  let index = WebAssembly.Module.imports(new WebAssembly.Module(linked)).filter(({ kind }) => kind === "function").length;
  reader.list(() => {
    const { length } = reader.sized();
    if (late.has(index++)) isLate.fill(1, reader.at - length, reader.at);
  });
  return isLate;
}

/** A flag for each address in memory. `linked` is the linker's own output. */
export function lateConstants(linked: Buffer<ArrayBuffer>, lateFunctions: Set<string>): Uint8Array {
  const segments = dataSegments(linked);
  const symbols = readSymbols(linked, segments);
  const isLate = new Uint8Array(Math.max(...segments.map(({ address, bytes }) => address + bytes.length)));
  for (const { constant } of symbols) if (constant) isLate.fill(1, constant.start, constant.end);

  const isLateCode = lateCode(linked, symbols, lateFunctions);
  for (const { offset, start, end } of mentions(linked, "CODE", symbols)) if (!isLateCode[offset]) isLate.fill(0, start, end);

  const addressOf = (offset: number): number => {
    const segment = segments.filter((it) => it.offset <= offset).at(-1) as Segment;
    return segment.address + offset - segment.offset;
  };
  let pointers = mentions(linked, "DATA", symbols).map((it) => ({ ...it, from: addressOf(it.offset) }));
  for (let reached; (reached = pointers.filter(({ from }) => !isLate[from])).length; ) {
    pointers = pointers.filter(({ from }) => isLate[from]);
    for (const { start, end } of reached) isLate.fill(0, start, end);
  }
  return isLate;
}

/** Zeroes the late bytes in `wasm`. Returns a 32-bit address, and what to merge into the memory from there. */
export function takeConstants(wasm: Buffer, isLate: Uint8Array): Buffer {
  const start = isLate.indexOf(1);
  const taken = Buffer.alloc(4 + isLate.lastIndexOf(1) + 1 - start);
  taken.writeUInt32LE(start);
  for (const { address, bytes } of dataSegments(wasm)) {
    bytes.forEach((byte, at) => {
      if (isLate[address + at]) [taken[4 + address + at - start], bytes[at]] = [byte, 0];
    });
  }
  return taken;
}
