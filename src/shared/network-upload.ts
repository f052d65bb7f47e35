// How the CLI and the page pack a folder of device output for import.
import { zipSync } from "fflate";

/** What operating systems and editors leave in a folder. */
export const isJunk = (path: string): boolean =>
  /(^|\/)(__MACOSX\/|\.[^./]|Thumbs\.db$|desktop\.ini$)|[/~]$/i.test(path);

export const zipFolder = (files: [path: string, bytes: Uint8Array][]): Uint8Array<ArrayBuffer> =>
  new Uint8Array(zipSync(Object.fromEntries(files)));
