// Guesses when files of device output were captured, from their names and times. The user confirms the guess.
import { isJunk } from "../../../shared/files.ts";

export interface DatedFile {
  path: string;
  modified: number;
}

export interface CaptureTime {
  time: Date;
  from: "name" | "modified";
}

const DATE_IN_NAME =
  /(?<!\d)(20\d\d)([-_./]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])(?:[-_ T]?([01]\d|2[0-3])[-_.:h]?([0-5]\d)(?:[-_.:]?([0-5]\d))?(Z)?)?(?!\d)/g;

/** Copying a folder may reset its files' times, so a date in the path counts for more. Times are local. */
function namedTime({ path, modified }: DatedFile): number | undefined {
  const match = [...path.matchAll(DATE_IN_NAME)].at(-1);
  if (!match) return undefined;
  const [, year, , month, day, hour, minute = "00", second = "00", zone = ""] = match;
  const named = new Date(`${year}-${month}-${day}T${hour ?? "00"}:${minute}:${second}${zone}`);
  return !hour && new Date(modified).toDateString() === named.toDateString() ? modified : named.getTime();
}

export function captureTime(files: DatedFile[], now = Date.now()): CaptureTime {
  const newest = (times: number[]): Date => new Date(times.reduce((a, b) => Math.max(a, b), 0));
  const named = files.flatMap((file) => namedTime(file) ?? []).filter((time) => time <= now);
  // A few dated files among many are more likely old copies than the capture.
  return named.length > files.length / 2
    ? { time: newest(named), from: "name" }
    : { time: newest(files.map(({ modified }) => Math.min(modified || now, now))), from: "modified" };
}

/** Lists the files in a zip, whose own time is often that of its download. The server refuses a damaged zip. */
export async function filesWithin(file: DatedFile, bytes: Blob): Promise<DatedFile[]> {
  if (!/\.zip$/i.test(file.path)) return [file];
  const { BlobReader, ZipReader } = await import("@zip.js/zip.js/lib/zip-core-custom.js");
  const entries = await new ZipReader(new BlobReader(bytes)).getEntries().catch(() => []);
  const inner = entries.filter(({ filename }) => !isJunk(filename));
  return inner.length > 0
    ? inner.map(({ filename, lastModDate }) => ({
        path: `${file.path}/${filename}`,
        modified: lastModDate.getTime(),
      }))
    : [file];
}
