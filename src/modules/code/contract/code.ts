// What the API worker and the code worker say to each other. It is plain HTTP, so that the code worker can pass
// a job to its isolate without holding the files, and the local host can queue and time each job.
//
//   POST /scan/<language>   the code as text   →  Scan
//   POST /run/<language>    a packed Job       →  a packed CodeOutcome
//   POST /check/wheel       a Job of one file  →  WheelVerdict
//   POST /compile/widget    TSX as text        →  CompiledWidget

import { z } from "zod";
import type { ErrorCode } from "../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import { CODE_LIMITS } from "./limits.ts";
import type { CheckedWheel } from "./python.ts";

export const Language = z.enum(["python", "javascript", "shell"]);
export type Language = z.infer<typeof Language>;

/** Where guest code starts, finds its inputs and leaves its results. */
export const WORK_FOLDER = "/work";

/** How many files one run may take, and how many it may give back. */
export const MAX_CODE_FILES = 20;

/** Why a run was stopped, in the same words whichever part stopped it. */
export const STOPPED = {
  time: `The code was stopped at the limit of about ${LIMITS.codeMs / 1000} s of work. Look for an endless loop, or do less.`,
  memory: `The code ran out of memory: the limit is ${formatBytes(CODE_LIMITS.codeMemoryBytes)}. Work through the data a piece at a time.`,
  output: `The code was stopped at the limit of ${formatBytes(CODE_LIMITS.codeOutputBytes)} of output. Print less, or write a file.`,
  disk: `The code was stopped at the limit of ${formatBytes(CODE_LIMITS.codeFileBytes)} of written files.`,
  stack: "The code was stopped because its calls or its data are nested too deeply.",
};

export interface Finding {
  /** Only `http_mutation` is a hard block. */
  kind: "http_mutation" | "http_unknown" | "process" | "socket" | "sql" | "dynamic_code";
  /** Such as "HTTP mutation via httpx (POST)". */
  what: string;
  line: number;
}

export interface SyntaxProblem {
  line: number;
  message: string;
}

export interface Scan {
  syntaxError?: SyntaxProblem;
  findings: Finding[];
}

export interface CodeFile {
  name: string;
  bytes: Uint8Array;
}

export interface Job {
  code: string;
  files: CodeFile[];
  /** All the team's Python packages. */
  packages?: { name: string; modules: string[]; isMounted: boolean }[];
  /** The wheels and bytecode of those that are mounted. */
  archives?: Uint8Array[];
}

export interface CodeOutcome {
  /** A traceback, or the limit that was reached. Absent if the code succeeded. */
  failure?: string;
  stdout: string;
  stderr: string;
  files: CodeFile[];
  /** The code was stopped because it reached for these packages, which were not mounted. */
  needs?: string[];
}

export type WheelVerdict = CheckedWheel | { refusal: { code: ErrorCode; message: string } };

/** File names and code go in a JSON field, since form encoding would change their quotes and line endings. */
export function pack({
  files,
  archives = [],
  ...fields
}: Job | (CodeOutcome & Pick<Job, "archives">)): FormData {
  const form = new FormData();
  form.set("fields", JSON.stringify({ ...fields, names: files.map(({ name }) => name) }));
  const append = (field: string, bytes: Uint8Array): void =>
    form.append(field, new Blob([bytes as Uint8Array<ArrayBuffer>]), field);
  for (const { bytes } of files) append("file", bytes);
  for (const bytes of archives) append("archive", bytes);
  return form;
}

export async function unpack<T extends Job | CodeOutcome>(message: Request | Response): Promise<T> {
  const form = await message.formData();
  const { names, ...fields } = JSON.parse(String(form.get("fields")));
  const read = (field: string): Promise<Uint8Array[]> =>
    Promise.all((form.getAll(field) as Blob[]).map(async (blob) => new Uint8Array(await blob.arrayBuffer())));
  const files = (await read("file")).map((bytes, index) => ({ name: names[index], bytes }));
  return { ...fields, files, ...(form.has("archive") && { archives: await read("archive") }) };
}
