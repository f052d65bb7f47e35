import {
  type Entry as ListedEntry,
  Uint8ArrayReader,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { attemptAsync } from "es-toolkit";
import { Inflate } from "fflate";

/** Deflate grows at most about a thousandfold, so one slice never makes more than 8 MB. */
const SLICE_BYTES = 8 * 1024;

/** A zip, or XML within it, cannot be read. The caller words this for its own kind of file. */
export class DamagedFile extends Error {}

export interface Entry {
  name: string;
  /** The unpacked size that the archive declares. Reading fails if the real size differs. */
  size: number;
  pieces(): Generator<Uint8Array>;
}

function* piecesOf(bytes: Uint8Array, entry: ListedEntry): Generator<Uint8Array> {
  const { offset, compressedSize, uncompressedSize, compressionMethod, encrypted } = entry;
  if (encrypted) throw new DamagedFile();
  const ready: Uint8Array[] = [];
  const inflate = new Inflate((piece) => ready.push(piece));
  let unpacked = 0;
  try {
    // The data follows a header of 30 bytes, a name and extra fields.
    const header = new DataView(bytes.buffer, bytes.byteOffset + offset, 30);
    const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
    const data = bytes.subarray(start, start + compressedSize);
    for (let at = 0; at < data.length; at += SLICE_BYTES) {
      const slice = data.subarray(at, at + SLICE_BYTES);
      if (compressionMethod === 0) ready.push(slice);
      else inflate.push(slice, at + SLICE_BYTES >= data.length);
      for (const piece of ready.splice(0)) {
        unpacked += piece.length;
        if (unpacked > uncompressedSize) throw new DamagedFile();
        yield piece;
      }
    }
  } catch {
    throw new DamagedFile();
  }
  if (unpacked !== uncompressedSize) throw new DamagedFile();
}

/**
 * zip.js lists the entries, and fflate unpacks them. Neither can do both here: a sheet is too large to unpack whole,
 * zip.js streams only asynchronously while rows are inserted in one synchronous pass, and fflate's streaming
 * reader guesses where an entry ends.
 */
export async function zipEntries(bytes: Uint8Array): Promise<Entry[]> {
  // Unsafe entry names are harmless, since nothing is written to a disk.
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    strictness: "tolerant",
    filenameEncoding: "utf-8",
  });
  const [, listed] = await attemptAsync(() => reader.getEntries());
  if (!listed) throw new DamagedFile();
  return listed.map((entry) => ({
    name: entry.filename.replaceAll("\\", "/"),
    size: entry.uncompressedSize,
    pieces: () => piecesOf(bytes, entry),
  }));
}

/** Decodes an entry as UTF-8, a piece at a time. */
export function* entryText(entry: Entry): Generator<string> {
  const decoder = new TextDecoder();
  for (const piece of entry.pieces()) yield decoder.decode(piece, { stream: true });
}
