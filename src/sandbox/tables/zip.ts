import { Inflate, strFromU8 } from "fflate";
import { ApiError, isApiError } from "../../api/errors.ts";
import { formatBytes } from "../../api/limits.ts";
import { refusal } from "./source.ts";

/** Deflate grows at most about a thousandfold, so one slice never makes more than 8 MB. */
const SLICE_BYTES = 8 * 1024;
const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;

export interface Entry {
  name: string;
  data: Uint8Array;
  isDeflated: boolean;
  /** What the archive claims. Reading stops if it is not true. */
  size: number;
}

export const damaged = (): ApiError =>
  refusal("This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.");

function readDirectory(bytes: Uint8Array): Entry[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  let end = bytes.length - 22;
  while (long(end) !== END_OF_DIRECTORY) end--;

  const entries: Entry[] = [];
  let at = long(end + 16) === IN_ZIP64_FIELD ? long(long(end - 12) + 48) : long(end + 16);
  while (long(at) === DIRECTORY_ENTRY) {
    const extra = at + 46 + short(at + 28);
    const extraEnd = extra + short(at + 30);
    let wide = extra;
    while (wide < extraEnd && short(wide) !== 1) wide += 4 + short(wide + 2);
    let taken = 0;
    const [size = 0, packed = 0, header = 0] = [24, 20, 42].map((field) =>
      long(at + field) === IN_ZIP64_FIELD ? long(wide + 4 + 8 * taken++) : long(at + field),
    );
    const start = header + 30 + short(header + 26) + short(header + 28);
    const name = strFromU8(bytes.subarray(at + 46, extra)).replaceAll("\\", "/");
    entries.push({
      name,
      size,
      data: bytes.subarray(start, start + packed),
      isDeflated: short(at + 10) !== 0,
    });
    at = extraEnd + short(at + 32);
  }
  return entries;
}

/** Lists an archive by its directory. fflate's own readers either unpack a part whole or guess where it ends. */
export function zipEntries(bytes: Uint8Array): Entry[] {
  try {
    return readDirectory(bytes);
  } catch {
    throw damaged();
  }
}

/** A part's bytes, a piece at a time. */
export function* unpackBytes(
  { name, data, isDeflated, size }: Entry,
  maxBytes: number,
): Generator<Uint8Array> {
  if (size > maxBytes) {
    throw new ApiError(
      "too_large",
      `The workbook's ${name} unpacks to ${formatBytes(size)}, past the limit of ${formatBytes(maxBytes)}. Save the sheet as CSV.`,
    );
  }
  const ready: Uint8Array[] = [];
  const inflate = new Inflate((piece) => ready.push(piece));
  let unpacked = 0;
  try {
    for (let at = 0; at < data.length; at += SLICE_BYTES) {
      const slice = data.subarray(at, at + SLICE_BYTES);
      if (isDeflated) inflate.push(slice, at + SLICE_BYTES >= data.length);
      else ready.push(slice);
      for (const piece of ready.splice(0)) {
        unpacked += piece.length;
        if (unpacked > size) throw damaged();
        yield piece;
      }
    }
  } catch (error) {
    throw isApiError(error) ? error : damaged();
  }
  if (unpacked !== size) throw damaged();
}

export function* unpack(entry: Entry, maxBytes: number): Generator<string> {
  const decoder = new TextDecoder();
  for (const piece of unpackBytes(entry, maxBytes)) yield decoder.decode(piece, { stream: true });
}
