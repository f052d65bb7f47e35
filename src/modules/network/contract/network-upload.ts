// How the CLI and the page pack a folder of device output for import.
import { zipSync } from "fflate";

export const zipFolder = (files: [path: string, bytes: Uint8Array][]): Uint8Array<ArrayBuffer> =>
  new Uint8Array(zipSync(Object.fromEntries(files)));
