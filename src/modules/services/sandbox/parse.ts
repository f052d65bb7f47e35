import { CORE_SCHEMA, loadAll, mergeTag } from "js-yaml";
import { formatBytes } from "../../../shared/limits.ts";
import { clip } from "../../../shared/text.ts";
import { SERVICE_LIMITS } from "../contract/limits.ts";
import { isRecord, type Raw, Refusal, record, text } from "./raw.ts";

const YAML_SCHEMA = CORE_SCHEMA.withTags(mergeTag);
/** About what the largest JSON document could hold. */
const MAX_VALUES = 2_000_000;
const MAX_DEPTH = 200;
const EXPECTED = "an OpenAPI or Swagger description";

const invalid = (message: string): Refusal => new Refusal("invalid", message);

const yamlTooLarge = (): Refusal =>
  new Refusal(
    "too_large",
    `A description in YAML may be ${formatBytes(SERVICE_LIMITS.descriptionYamlBytes)} at most. As JSON it may be ${formatBytes(SERVICE_LIMITS.descriptionJsonBytes)}, and \`signalbox registry register\` converts larger YAML to JSON.`,
  );

/** Reads a description, or throws a `Refusal` that says what the bytes are instead. */
export async function parseDocument(stream: ReadableStream<Uint8Array>): Promise<Raw> {
  const { source, size } = await readText(stream);
  if (!/\S/.test(source)) throw invalid("The document is empty.");
  if (/^\s*</.test(source)) {
    const kind = /<(!doctype html|html|head|body)/i.test(source.slice(0, 2000))
      ? "an HTML page"
      : "HTML or XML";
    throw invalid(
      `This is ${kind}, not ${EXPECTED}. Give the JSON or YAML file, not a sign-in or documentation page.`,
    );
  }
  if (source.includes("\0"))
    throw invalid(`This is a binary file or UTF-16 text. Give ${EXPECTED} in UTF-8.`);
  return recognise(looksLikeJson(source) ? parseJson(source, size) : parseYaml(source, size));
}

const looksLikeJson = (source: string): boolean => /^\s*[{[]/.test(source);

/** Decodes as it reads, so that the bytes and the text are never both held whole. */
async function readText(stream: ReadableStream<Uint8Array>): Promise<{ source: string; size: number }> {
  let decoder: TextDecoder | undefined;
  let source = "";
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > SERVICE_LIMITS.descriptionJsonBytes) {
      if (source && !looksLikeJson(source)) throw yamlTooLarge();
      throw new Refusal(
        "too_large",
        `A description may be ${formatBytes(SERVICE_LIMITS.descriptionJsonBytes)} at most.`,
      );
    }
    // PowerShell's `>` saves UTF-16.
    decoder ??= new TextDecoder(chunk[0] === 0xff && chunk[1] === 0xfe ? "utf-16le" : "utf-8");
    source += decoder.decode(chunk, { stream: true });
  }
  return { source, size };
}

const reason = (error: unknown): string => clip(String((error as Error).message).split("\n")[0] ?? "", 200);

function parseJson(source: string, size: number): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    try {
      // YAML may start with a brace too, and it forgives a trailing comma.
      return parseYaml(source, size);
    } catch {
      throw invalid(`The document is not valid JSON: ${reason(error)}`);
    }
  }
}

function parseYaml(source: string, size: number): unknown {
  if (size > SERVICE_LIMITS.descriptionYamlBytes) throw yamlTooLarge();
  let documents: unknown[];
  try {
    const options = { schema: YAML_SCHEMA, json: true, maxTotalMergeKeys: 200_000, maxDepth: MAX_DEPTH };
    documents = loadAll(source, options).filter((document) => document !== null);
  } catch (error) {
    throw invalid(`The document is neither JSON nor valid YAML: ${likelyCause(source) ?? reason(error)}`);
  }
  if (documents.length > 1)
    throw invalid(`The file holds ${documents.length} YAML documents. Give ${EXPECTED} alone.`);
  refuseAliasBomb(documents[0]);
  return documents[0];
}

/** Recognises common copy-and-paste mistakes, which the parser's own message does not explain. */
function likelyCause(source: string): string | undefined {
  const start = source.trimStart();
  if (start.startsWith("```")) return "it is inside a markdown fence. Remove the ``` lines.";
  if (/^\/[/*]/.test(start)) return "it starts with a comment, which JSON does not allow.";
  return /(^|:)\u00a0/m.test(source) ? "it has no-break spaces where ordinary ones belong." : undefined;
}

/**
 * YAML aliases take little memory when parsed, but every later traversal visits each use, so their expansion is
 * limited.
 */
function refuseAliasBomb(document: unknown): void {
  let values = 0;
  const visit = (node: unknown, depth: number): void => {
    if (++values > MAX_VALUES || depth > MAX_DEPTH) {
      throw new Refusal(
        "too_large",
        "The YAML aliases expand too far or contain themselves. Use `$ref` instead.",
      );
    }
    if (typeof node === "object" && node !== null)
      for (const child of Object.values(node)) visit(child, depth + 1);
  };
  visit(document, 0);
}

function recognise(document: unknown): Raw {
  if (!isRecord(document)) {
    throw invalid(`This is ${Array.isArray(document) ? "a list" : "plain text"}, not ${EXPECTED}.`);
  }
  const version = text(document.openapi ?? document.swagger ?? document.swaggerVersion);
  if (/^[23](\.|$)/.test(version)) return document;
  if (version) throw invalid(`Version ${clip(version, 20)} is not supported. Give Swagger 2 or OpenAPI 3.`);
  const { info, item } = record(document.collection ?? document);
  if (isRecord(info) && Array.isArray(item)) {
    throw invalid(`This is a Postman collection, not ${EXPECTED}. Convert it to OpenAPI first.`);
  }
  if (document.asyncapi) throw invalid(`This is an AsyncAPI document, not ${EXPECTED}.`);
  const keys = clip(Object.keys(document).slice(0, 6).join(", "), 120) || "none";
  throw invalid(`This is not ${EXPECTED}: it has no "openapi" or "swagger" field. Its fields: ${keys}.`);
}
