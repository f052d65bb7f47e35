import { Language, NO_OUTCOME, pack, STOPPED } from "../../shared/code.ts";
import { LIMITS } from "../../shared/limits.ts";
import { compileWidget } from "../widgets/compile.ts";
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

/** Each guest's bundle, and the files that it imports. */
const GUESTS: Record<Language, WorkerLoaderWorkerCode["modules"]> = {
  python: {
    "guest.js": python,
    "python.wasm": pythonWasm,
    "trampoline.wasm": trampoline,
    "snapshot.bin": { data: snapshot },
    "stdlib.bin": { data: stdlib },
  },
  javascript: { "guest.js": javascript, "quickjs.wasm": quickjsWasm, "globals.txt": { text: globals } },
  shell: { "guest.js": shell },
};

/** The wall: a new isolate, with no bindings and no network. It holds whether or not the code was scanned. */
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

export default {
  async fetch(request, { LOADER }) {
    const [, action, name] = new URL(request.url).pathname.split("/");
    const language = Language.safeParse(name).data;
    if (language && action === "scan") return Response.json(await scan(language, await request.text()));
    if (language && action === "run") return runInIsolate(LOADER, language, request);
    if (action === "compile") return Response.json(compileWidget(await request.text()));
    return new Response(null, { status: 404 });
  },
} satisfies ExportedHandler<{ LOADER: WorkerLoader }>;
