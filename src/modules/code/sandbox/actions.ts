import type { CodeActions } from "../../../core/sandbox/code-worker.ts";
import { NO_OUTCOME } from "../../../shared/code-worker.ts";
import { isApiError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import {
  type CodeFile,
  type Job,
  Language,
  pack,
  STOPPED,
  unpack,
  type WheelVerdict,
} from "../contract/code.ts";
import { checkWheel } from "./check-wheel.ts";
import globals from "./globals.txt";
import javascript from "./javascript.txt";
import python from "./python.txt";
import pythonWasm from "./python.wasm";
import quickjsWasm from "./quickjs.wasm";
import { scan } from "./scan/scan.ts";
import shell from "./shell.txt";
import snapshot from "./snapshot.bin";
import stdlib from "./stdlib.bin";
import trampoline from "./trampoline.wasm";
import timeZones from "./zoneinfo.bin";

/** Each guest's bundle, and the files that it imports. */
const GUESTS: Record<Language, WorkerLoaderWorkerCode["modules"]> = {
  python: {
    "guest.js": python,
    "python.wasm": pythonWasm,
    "trampoline.wasm": trampoline,
    "snapshot.bin": { data: snapshot },
    "stdlib.bin": { data: stdlib },
    "zoneinfo.bin": { data: timeZones },
  },
  javascript: { "guest.js": javascript, "quickjs.wasm": quickjsWasm, "globals.txt": { text: globals } },
  shell: { "guest.js": shell },
};

/** Runs a job in a new isolate with no bindings and no network. This is the protection, and the scan is only policy. */
async function runInIsolate(loader: WorkerLoader, language: Language, job: Request): Promise<Response> {
  const isolate = loader.load({
    compatibilityDate: "2026-12-01",
    mainModule: "guest.js",
    modules: GUESTS[language],
    globalOutbound: null,
    limits: { cpuMs: LIMITS.codeMs },
  });
  try {
    return await isolate.getEntrypoint().fetch(job);
  } catch (error) {
    const message = String(error);
    if (/exceeded.*CPU/i.test(message)) return new Response(null, { status: NO_OUTCOME.outOfTime });
    if (!/exceeded.*memory/i.test(message)) return new Response(message, { status: NO_OUTCOME.lost });
    return new Response(pack({ failure: STOPPED.memory, stdout: "", stderr: "", files: [] }));
  }
}

async function judgeWheel(request: Request): Promise<WheelVerdict> {
  const { name, bytes } = (await unpack<Job>(request)).files[0] as CodeFile;
  return checkWheel(name, bytes).catch((error: unknown) => {
    if (!isApiError(error)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  });
}

export const code: CodeActions = {
  scan: async ({ request, name }) => Response.json(await scan(Language.parse(name), await request.text())),
  check: async ({ request }) => Response.json(await judgeWheel(request)),
  run: ({ request, name, loader }) => runInIsolate(loader, Language.parse(name), request),
};
