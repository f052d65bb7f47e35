import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { CliError } from "../../../cli/failure.ts";
import { workingFolder } from "../../../cli/invocation.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { SERVICE_LIMITS } from "../contract/limits.ts";

const firstLine = (error: unknown): string => String((error as Error).message).split("\n")[0] ?? "";

async function yamlToJson(path: string, text: string): Promise<string> {
  const { CORE_SCHEMA, load, mergeTag } = await import("js-yaml");
  let values = 0;
  // Aliases can make a small file expand without end. Each value takes a byte at least.
  const counted = (_key: string, value: unknown): unknown => {
    if (++values > SERVICE_LIMITS.descriptionJsonBytes) throw new Error("its aliases expand too far");
    return value;
  };
  try {
    const options = { schema: CORE_SCHEMA.withTags(mergeTag), json: true, maxTotalMergeKeys: 200_000 };
    return JSON.stringify(load(text, options), counted);
  } catch (error) {
    throw new CliError("usage", `${path} could not be converted from YAML: ${firstLine(error)}`);
  }
}

/** A description, ready to upload. The server has no room to parse large YAML, so that goes as JSON. */
export async function readDescription(path: string): Promise<Blob> {
  const bytes = await readFile(resolve(workingFolder(), path)).catch((error: unknown) => {
    throw new CliError("usage", `${path} could not be read: ${firstLine(error)}`);
  });
  if (bytes.length <= SERVICE_LIMITS.descriptionYamlBytes) return new Blob([bytes]);
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  const json = new Blob([/^\s*[{[]/.test(text) ? text : await yamlToJson(path, text)]);
  if (json.size <= SERVICE_LIMITS.descriptionJsonBytes) return json;
  const limit = formatBytes(SERVICE_LIMITS.descriptionJsonBytes);
  throw new CliError("usage", `${path} is ${formatBytes(json.size)} as JSON, over the limit of ${limit}.`);
}
