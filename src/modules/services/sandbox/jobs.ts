import type { Compiled, Consulted, DescriptionJobs, DescriptionRef } from "../contract/descriptions.ts";
import { check } from "./check.ts";
import { compile } from "./compile.ts";
import type { Description } from "./model.ts";
import { parseDocument } from "./parse.ts";
import { plainReads } from "./plain-reads.ts";
import { Refusal } from "./raw.ts";
import { outline, reference } from "./reference.ts";
import { emptyCache, open, pack } from "./stored.ts";

async function compileDescription(document: ReadableStream<Uint8Array>): Promise<Compiled> {
  emptyCache();
  try {
    const description = compile(await parseDocument(document));
    const { title, version, operations } = description;
    const packed = await pack(description);
    return {
      status: "compiled",
      title,
      version,
      operations: operations.length,
      size: packed.size,
      bytes: packed.stream(),
    };
  } catch (error) {
    if (error instanceof Refusal) return { status: "refused", kind: error.kind, message: error.message };
    throw error;
  }
}

async function consult<T>(ref: DescriptionRef, ask: (description: Description) => T): Promise<Consulted<T>> {
  const description = ref.document ? compile(ref.document) : await open(ref);
  return description ? { status: "answered", answer: ask(description) } : { status: "needs_bytes" };
}

export const descriptions: DescriptionJobs = {
  compileDescription,
  searchReference: (ref, query) => consult(ref, (description) => reference(description, query)),
  outline: (ref) => consult(ref, outline),
  checkRequest: (ref, request) => consult(ref, (description) => check(description, request)),
  plainReads: (ref, basePath) => consult(ref, (description) => plainReads(description, basePath)),
};
