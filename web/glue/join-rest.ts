/** Gives the first part of the engine the constants that were blanked out of it, and then the missing functions. */
export async function joinRest(first: WebAssembly.Exports, rest: WebAssembly.Module): Promise<void> {
  const constants = WebAssembly.Module.customSections(rest, "constants")[0] as ArrayBuffer;
  const start = new DataView(constants).getUint32(0, true);
  const memory = new Uint8Array((first.memory as WebAssembly.Memory).buffer, start);
  new Uint8Array(constants, 4).forEach((byte, at) => byte && (memory[at] = byte));
  await WebAssembly.instantiate(rest, { primary: first });
}
