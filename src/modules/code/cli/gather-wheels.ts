// Resolves and downloads on the admin's machine, which can reach their own index. The server checks it all again.

import { basename } from "node:path";
import { attempt, partition } from "es-toolkit";
import { strFromU8, unzipSync } from "fflate";
import { CliError } from "../../../cli/failure.ts";
import { sendFile } from "../../../cli/files/upload.ts";
import { allItems } from "../../../cli/pages.ts";
import { withStatus } from "../../../cli/terminal/status.ts";
import type { Client } from "../../../shared/client.ts";
import { isApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { PYPI, type Release, Sha256 } from "../contract/python.ts";
import {
  badWheel,
  hasNativeName,
  MAX_METADATA_BYTES,
  METADATA_FILE,
  readMetadata,
  requireHash,
  requireWheelName,
  sha256Of,
} from "../contract/wheel.ts";
import { openIndex } from "../shared/package-index.ts";
import { resolve } from "../shared/resolve.ts";

export interface AddOptions {
  index: boolean;
  indexUrl?: string;
  sha256?: string[];
}

/** One that the team has already comes with no bytes. */
type Wheel = Release & { bytes?: Uint8Array };

async function readWheel(filename: string, bytes: Uint8Array): Promise<Wheel> {
  requireWheelName(filename);
  const native: string[] = [];
  const [, files] = attempt(() =>
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (hasNativeName(name)) native.push(name);
        return METADATA_FILE.test(name) && originalSize <= MAX_METADATA_BYTES;
      },
    }),
  );
  if (!files) throw badWheel(filename, "it is not a zip file, or is damaged");
  const [metadata] = Object.values(files);
  if (!metadata) throw badWheel(filename, "it has no METADATA");
  const described = readMetadata(filename, strFromU8(metadata));
  return { ...described, filename, sha256: await sha256Of(bytes), size: bytes.length, native, bytes };
}

async function gather(client: Client, typed: string[], options: AddOptions): Promise<FormData> {
  const { role } = await client.request("GET", "/me");
  if (role !== "admin" && role !== "owner")
    throw new CliError("forbidden", "Only an admin can add Python packages.");
  const hashes = (options.sha256 ?? []).map((hash) => parseOrRefuse(Sha256, hash.replace(/^sha256:/, "")));
  const [paths, names] = partition(typed, (each) => /\.(whl|zip|tar\.gz)$/i.test(each));
  const given: Wheel[] = [];
  for (const path of paths)
    given.push(await sendFile(path, async (file) => readWheel(basename(path), await file.bytes())));
  for (const wheel of given) requireHash(wheel, hashes);

  const requirements = [...names, ...given.map(({ name }) => name)];
  const installed = await allItems(client, "/python/packages");
  const index = options.index
    ? { ...openIndex(options.indexUrl || PYPI, fetch), read: readWheel }
    : undefined;
  const choices = await withStatus(
    "Finding the packages",
    resolve<Wheel>({ requirements, hashes, installed, given, index }),
  );

  const form = new FormData();
  for (const requirement of requirements) form.append("requirement", requirement);
  for (const { bytes, filename, sha256 } of choices.map(({ release }) => release)) {
    if (!bytes) continue;
    form.append("wheel", new Blob([bytes as Uint8Array<ArrayBuffer>]), filename);
    form.append("sha256", sha256);
  }
  return form;
}

/** Gives the form for `POST /python/wheels`. */
export const gatherWheels: typeof gather = (...args) =>
  gather(...args).catch((error: unknown) => {
    throw isApiError(error) ? new CliError(error.code, error.message) : error;
  });
