// Runs one widget. The same bundle is the browser's worker and the check's program, so a check draws what a board will.
import * as preact from "preact";
import * as hooks from "preact/hooks";
import * as jsxRuntime from "preact/jsx-runtime";
import type {
  FromWidget,
  ToWidget,
  WidgetProps,
} from "../../../../../src/modules/boards/contract/widget-frame.ts";
import { WidgetNode } from "./nodes.ts";

const scope = globalThis as unknown as {
  onmessage(event: { data: ToWidget }): void;
  postMessage(message: FromWidget): void;
};

const MODULES: Record<string, unknown> = { preact, "preact/hooks": hooks, "preact/jsx-runtime": jsxRuntime };

const root = new WidgetNode("div");
const byId = new Map<number, WidgetNode>();
let Widget: preact.FunctionComponent<WidgetProps> | undefined;

function load(code: string): preact.FunctionComponent<WidgetProps> {
  const exports: { default?: preact.FunctionComponent<WidgetProps> } = {};
  // biome-ignore lint/security/noGlobalEval: running the widget is this file's job, and it runs in the sandboxed worker
  const evaluate = globalThis.eval;
  // The code begins on the first line, so that a stack trace has the source's line numbers.
  evaluate(`(function (require, exports) {${code}\n})`)((name: string) => MODULES[name], exports);
  if (typeof exports.default !== "function") throw new Error("The default export must be a component.");
  return exports.default;
}

function reportAfter(work: () => void): void {
  try {
    work();
    byId.clear();
    scope.postMessage({ type: "drawn", nodes: root.describeChildren(byId) });
  } catch (error) {
    scope.postMessage({ type: "failed", message: String(error), stack: (error as Error | undefined)?.stack });
  }
}

preact.options.debounceRendering = preact.options.requestAnimationFrame = (work) =>
  void setTimeout(() => reportAfter(work));

function handle(message: ToWidget): void {
  if (message.type === "draw") {
    Widget ??= load(message.code);
    preact.render(preact.h(Widget, message.props), root as never);
    return;
  }
  const { id, name, fields, target } = message;
  const event = {
    ...fields,
    type: name,
    target,
    currentTarget: target,
    preventDefault() {},
    stopPropagation() {},
  };
  byId.get(id)?.dispatchEvent(event);
}

scope.onmessage = ({ data }) => reportAfter(() => handle(data));
