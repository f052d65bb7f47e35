import { sumBy } from "es-toolkit";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import { zipFolder } from "../../contract/network-upload.ts";
import type { Device } from "./device.ts";

export interface Collected {
  device: Device;
  outputs: Map<string, string>;
}

type PackedFile = [path: string, bytes: Uint8Array];

function filesOf({ device, outputs }: Collected): PackedFile[] {
  const texts = new Map([["platform", device.platform]]);
  // A closing prompt marks the output as complete, so the import can tell an empty list of neighbours from a capture
  // that was cut off.
  const prompt = /^\w[\w.-]*$/.test(device.name) ? `${device.name}#` : "device#";
  for (const [command, output] of outputs) {
    let name = command.replace(/\W+/g, "_");
    while (texts.has(name)) name += "_";
    // A file's name cannot hold every command, so the import takes it from the first line.
    texts.set(name, `${command}\n${output}\n${prompt}`);
  }
  return [...texts].map(([name, text]) => [`devices/${device.name}/${name}.txt`, Buffer.from(text)]);
}

const bytesIn = (files: PackedFile[]): number => sumBy(files, ([, bytes]) => bytes.length);

/** Packs the output as one zip, or as several if it is over an import's limits. A device's files stay together. */
export function packSnapshots(collected: Collected[]): Uint8Array<ArrayBuffer>[] {
  const parts: PackedFile[][] = [];
  for (const files of collected.filter(({ outputs }) => outputs.size > 0).map(filesOf)) {
    const last = parts.at(-1);
    const hasRoom =
      last &&
      last.length + files.length <= NETWORK_LIMITS.snapshotOutputs &&
      bytesIn(last) + bytesIn(files) <= NETWORK_LIMITS.snapshotBytes;
    if (hasRoom) last.push(...files);
    else parts.push(files);
  }
  return parts.map(zipFolder);
}
