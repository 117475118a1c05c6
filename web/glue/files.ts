// Dropped and picked files, in one shape. web/app/src/source/import.rs decides which of them are read.

export interface Offered {
  /** A folder's ends in `/`. */
  path: string;
  children?: () => Promise<Offered[]>;
  read?: (most: number) => Promise<Uint8Array>;
}

function offerFile(path: string, open: () => Promise<File>): Offered {
  return { path, read: async (most) => new Uint8Array(await (await open()).slice(0, most).arrayBuffer()) };
}

function offerLoose(file: File): Offered {
  return offerFile(file.webkitRelativePath || file.name, () => Promise.resolve(file));
}

function offerEntry(entry: FileSystemEntry): Offered {
  const path = entry.fullPath.slice(1);
  return entry.isDirectory
    ? { path: `${path}/`, children: () => list((entry as FileSystemDirectoryEntry).createReader()) }
    : offerFile(path, () => new Promise((give, fail) => (entry as FileSystemFileEntry).file(give, fail)));
}

/** A reader gives a folder's entries in batches, and then an empty one. */
async function list(reader: FileSystemDirectoryReader): Promise<Offered[]> {
  const batch = await new Promise<FileSystemEntry[]>((give, fail) => reader.readEntries(give, fail));
  return batch.length > 0 ? [...batch.map(offerEntry), ...(await list(reader))] : [];
}

export function dropped(transfer: DataTransfer): Offered[] {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? entries.map(offerEntry) : [...transfer.files].map(offerLoose);
}

export function picked(input: HTMLInputElement): Offered[] {
  const offered = [...(input.files ?? [])].map(offerLoose);
  // So that picking the same files again is a change.
  input.value = "";
  return offered;
}
