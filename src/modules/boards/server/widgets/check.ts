import host from "virtual:widget-host";
import { isApiError } from "../../../../shared/errors.ts";
import { clip } from "../../../../shared/text.ts";
import { askCodeWorker, type CodeCaller, runCode } from "../../../code/server/index.ts";
import type { CompiledWidget, WidgetFiles, WidgetProblem } from "../../contract/custom-widgets.ts";
import { dataProps, type FromWidget, type ToWidget, tableOf } from "../../contract/widget-frame.ts";
import { type Manifest, readManifest } from "./manifest.ts";

const MESSAGE_CHARS = 500;

/**
 * Simulates a Web Worker's globals. The isolate's timers fire at once, so delayed ones are disabled, or an animation
 * would never end.
 */
const WORKER_SCOPE = `{
  const { setTimeout: atOnce } = globalThis;
  const never = () => 0;
  let hasFailed = false;
  Object.assign(globalThis, {
    setTimeout: (work, ms) => (ms > 0 ? 0 : atOnce(work)),
    setInterval: never, clearInterval: never, requestAnimationFrame: never, cancelAnimationFrame: never,
    postMessage(message) {
      if (!hasFailed) fs.writeFileSync("report", JSON.stringify({ ...message, nodes: message.nodes?.map(() => "") }));
      hasFailed ||= message.type === "failed";
    },
  });
}`;

export interface Checked {
  problems: WidgetProblem[];
  /** Absent if there are problems. */
  made?: { manifest: Manifest; code: string };
}

export const compile = async (caller: CodeCaller, source: string): Promise<CompiledWidget> =>
  (await askCodeWorker(caller, "/compile/widget", source)).json();

/** Validates the manifest and compiles the code, without running it. */
export async function inspect(caller: CodeCaller, files: WidgetFiles): Promise<Checked> {
  const { manifest, problems: inManifest } = readManifest(files["manifest.json"]);
  const { code, problems: inCode } = await compile(caller, files["widget.tsx"]);
  const problems = [...inManifest, ...inCode];
  return manifest && code !== undefined && problems.length === 0
    ? { problems, made: { manifest, code } }
    : { problems };
}

/** Why the example cannot be drawn, if it cannot. */
async function tryExample(
  caller: CodeCaller,
  { manifest: { example, size }, code }: NonNullable<Checked["made"]>,
  hasRows: boolean,
): Promise<{ message: string; stack?: string } | undefined> {
  const props = {
    ...dataProps(tableOf(example.data?.rows ?? [])),
    ...(!hasRows && { rows: [] }),
    config: example.config,
    ...size,
  };
  const data: ToWidget = { type: "draw", code, props: { ...props, theme: "light" } };
  const program = `${WORKER_SCOPE}\n${host.runtime}\nonmessage(${JSON.stringify({ data })});`;
  try {
    const { failure, files } = await runCode(caller, "javascript", { code: program, files: [] });
    if (failure) return { message: failure };
    const report: FromWidget = JSON.parse(new TextDecoder().decode(files[0]?.bytes));
    if (report.type === "failed") return report;
    return report.nodes.length > 0 || !hasRows ? undefined : { message: "It drew nothing." };
  } catch (error) {
    if (error instanceof SyntaxError) return { message: "It interfered with the check." };
    if (isApiError(error) && error.code === "query_stopped") return error;
    throw error;
  }
}

export async function check(caller: CodeCaller, files: WidgetFiles): Promise<Checked> {
  const checked = await inspect(caller, files);
  if (!checked.made) return checked;
  await caller.spendQuota("sandbox_runs");
  const withRows = await tryExample(caller, checked.made, true);
  // A filter can leave any widget with no rows.
  const failure =
    withRows ?? (checked.made.manifest.example.data && (await tryExample(caller, checked.made, false)));
  if (!failure) return checked;
  // QuickJS calls evaluated code <input>.
  const line = Number(/<input>:(\d+)/.exec(failure.stack ?? "")?.[1]) || undefined;
  const message = `The example failed${withRows ? "" : " with no rows"}. ${clip(String(failure.message), MESSAGE_CHARS)}`;
  return { problems: [{ file: "widget.tsx", line, message }] };
}
