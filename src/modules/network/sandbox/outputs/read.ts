import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { attempt } from "es-toolkit";
import { readAll } from "../../../../core/sandbox/bytes.ts";
import { filesIn, type PackedFile } from "../../../../core/sandbox/packed-files.ts";
import { decodeText, NAME_ITS_ENCODING, requireEncoding } from "../../../../shared/decode-text.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { formatBytes } from "../../../../shared/limits.ts";
import { hideInDeviceOutput } from "../../../../shared/secrets/index.ts";
import { clip, plural } from "../../../../shared/text.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import type { CaptureHints, Output, OutputsToRead, ReadOutputs, Skipped } from "../../contract/network.ts";
import { hostnames, normalisePlatform } from "../../contract/network-names.ts";
import { cutOffIn } from "./cut-off.ts";
import { platformByBanner, platformByPhrase, refusalIn } from "./recognise.ts";
import type { TextFile } from "./split.ts";
import { type Ending, partsOf } from "./split.ts";

const NAME_CHARS = 200;

const PLATFORM_FILE = /(?:^|\/)([^/]+)\/platform(?:\.txt)?$/i;

const NO_PLATFORM =
  "Its platform is not known. Include its `show version`, or name the platform, such as cisco_ios, cisco_nxos, arista_eos, juniper_junos, huawei_vrp or hp_comware.";
const NO_NAMES =
  "Nothing says which device and command this is. Keep the prompt (R1#show version), save it as devices/<host>/<command>.txt, or name the device and the command.";

type Named = Omit<Output, "platform"> & { folder: string | undefined; ending: Ending };

/** One spelling for what was typed and for a file's name. `| no-more` only turns paging off. */
const tidyCommand = (command: string): string =>
  hideInDeviceOutput(command.includes(" ") ? command : command.replaceAll("_", " "))
    .toLowerCase()
    .replace(/\s*\|\s*/g, " | ")
    .replace(/ \| no-more\b/, "")
    .replace(/\s+/g, " ")
    .trim();

const nameOf = ({ path }: { path: string }): string => clip(path, NAME_CHARS) || "The text";

function textFiles(files: PackedFile[], encoding: string | undefined, skipped: Skipped[]): TextFile[] {
  if (encoding) requireEncoding(encoding);
  return files.flatMap(({ path, bytes }) => {
    const [error, text] = attempt<string, Error>(() =>
      decodeText(bytes, { encoding, name: "It", advice: NAME_ITS_ENCODING }),
    );
    if (!error) return [{ path, text }];
    skipped.push({ name: nameOf({ path }), reason: error.message });
    return [];
  });
}

function namedParts(file: TextFile, hints: CaptureHints, skipped: Skipped[]): Named[] {
  const skip = (reason: string): [] => {
    skipped.push({ name: nameOf(file), reason });
    return [];
  };
  return partsOf(file, hints).flatMap(({ device, command, text, ending }) => {
    if (!device?.trim() || !command?.trim()) return skip(text ? NO_NAMES : "It is empty.");
    if (device.length > NAME_CHARS || command.length > NAME_CHARS || /\p{Cc}/u.test(device))
      return skip(`A device or a command is named by one line of at most ${NAME_CHARS} characters.`);
    if (text.length > NETWORK_LIMITS.deviceOutputBytes)
      return skip(`One output is past the limit of ${formatBytes(NETWORK_LIMITS.deviceOutputBytes)}.`);
    return [{ device, command: tidyCommand(command), text, ending, folder: file.path.split("/").at(-2) }];
  });
}

/** Splits a zip or a log into outputs, with their secrets replaced by fingerprints. */
export async function readOutputs(request: OutputsToRead): Promise<ReadOutputs> {
  const { known, fingerprintKey } = request;
  const skipped: Skipped[] = [];
  const stated = new Map<string | undefined, string>();
  const limits = { files: NETWORK_LIMITS.snapshotOutputs, bytes: NETWORK_LIMITS.snapshotBytes };
  const files = await filesIn(await readAll(request.bytes), limits, request.filename);
  const parts = textFiles(files, request.encoding, skipped).flatMap((file) => {
    const folder = PLATFORM_FILE.exec(file.path)?.[1];
    if (!folder) return namedParts(file, request, skipped);
    stated.set(folder, /^[\w -]{1,60}$/.exec(file.text.trim())?.[0] ?? "");
    return [];
  });
  if (parts.length > NETWORK_LIMITS.snapshotOutputs) {
    throw new ApiError(
      "too_large",
      `The import is past the limit of ${plural(NETWORK_LIMITS.snapshotOutputs, "output")}. Import it in parts.`,
    );
  }

  const names = hostnames(known.map(({ hostname }) => hostname));
  const recorded = new Map(known.map(({ hostname, platform }) => [hostname, platform]));
  const outputs: Output[] = [];
  let secrets = 0;
  for (const [device, own] of Map.groupBy(parts, (part) => names.adopt(part.device))) {
    const platform =
      own.map(({ folder }) => stated.get(folder)).find(Boolean) ||
      platformByBanner(own) ||
      request.platform ||
      recorded.get(device) ||
      platformByPhrase(own);
    if (!platform) {
      skipped.push({ name: device, reason: NO_PLATFORM });
      continue;
    }
    const fingerprint = (secret: string): string => {
      secrets++;
      return bytesToHex(hmac(sha256, utf8ToBytes(fingerprintKey), utf8ToBytes(secret))).slice(0, 8);
    };
    for (const { command, text: raw, ending } of own) {
      const text = hideInDeviceOutput(raw, { command, fingerprint });
      const output = { device, platform: normalisePlatform(platform), command, text };
      outputs.push({ ...output, refusal: refusalIn(text) ?? cutOffIn({ ...output, ending }) });
    }
  }
  return { outputs, skipped, secrets };
}
