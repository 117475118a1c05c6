// As much of WebAssembly's binary format as the split needs.

export const [CUSTOM, CODE, DATA] = [0, 10, 11];

const HEADER_BYTES = 8;

export class Reader {
  at = 0;

  constructor(readonly bytes: Buffer) {}

  /** An unsigned LEB128, which also serves to skip a signed one. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their length. They are a view, not a copy. */
  sized(): Buffer {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  list<Item>(item: () => Item): Item[] {
    return Array.from({ length: this.number() }, item);
  }

  /** To the end. The linker's subsections have the same form. */
  sections(): { id: number; body: Buffer; whole: Buffer }[] {
    const found = [];
    while (this.at < this.bytes.length) {
      const [start, id, body] = [this.at, this.number(), this.sized()];
      found.push({ id, body, whole: this.bytes.subarray(start, this.at) });
    }
    return found;
  }
}

/** By its id or, for a custom section, by its name, which is then skipped. */
export function section(wasm: Buffer, wanted: number | string): Reader {
  for (const { id, body } of new Reader(wasm.subarray(HEADER_BYTES)).sections()) {
    const reader = new Reader(body);
    if (id === wanted || (id === CUSTOM && reader.sized().toString() === wanted)) return reader;
  }
  throw new Error(`The module has no section ${wanted}.`);
}

export function withoutSections(wasm: Buffer, names: RegExp): Buffer<ArrayBuffer> {
  const kept = new Reader(wasm.subarray(HEADER_BYTES))
    .sections()
    .filter(({ id, body }) => id !== CUSTOM || !names.test(new Reader(body).sized().toString()));
  return Buffer.concat([wasm.subarray(0, HEADER_BYTES), ...kept.map(({ whole }) => whole)]);
}

export function customSection(name: string, contents: Uint8Array): Buffer {
  const encoded = (value: number): number[] => (value < 128 ? [value] : [128 + (value % 128), ...encoded(value >> 7)]);
  const sized = (bytes: Uint8Array): Buffer => Buffer.concat([Buffer.from(encoded(bytes.length)), bytes]);
  return Buffer.concat([Buffer.of(CUSTOM), sized(Buffer.concat([sized(Buffer.from(name)), contents]))]);
}

export interface Segment {
  /** In memory. */
  address: number;
  /** In the section. */
  offset: number;
  bytes: Buffer;
}

export function dataSegments(wasm: Buffer): Segment[] {
  const reader = section(wasm, DATA);
  return reader.list(() => {
    const [flags, opcode, address, end] = [reader.number(), reader.number(), reader.number(), reader.number()];
    if (flags !== 0 || opcode !== 0x41 || end !== 0x0b) throw new Error("A data segment is not at a fixed address.");
    const bytes = reader.sized();
    return { address, offset: reader.at - bytes.length, bytes };
  });
}
