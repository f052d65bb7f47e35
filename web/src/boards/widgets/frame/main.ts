// The script of a widget's frame. The widget's own code never runs here: a page can open connections that no
// policy stops, by WebRTC or a preconnect link, and a worker cannot.
import { throttle } from "es-toolkit";
import type {
  FrameReport,
  FromWidget,
  ToWidget,
  WidgetProps,
} from "../../../../../src/modules/boards/contract/widget-frame.ts";
import { createPainter } from "./paint.ts";

/** The worker's source, which the build supplies. */
declare const WIDGET_RUNTIME: string;

const ANSWER_MS = 10_000;
const PAINT_MS = 16;

const runtime = URL.createObjectURL(new Blob([WIDGET_RUNTIME], { type: "text/javascript" }));

let given: { code: string; props: Omit<WidgetProps, "width" | "height"> } | undefined;
let running: ReturnType<typeof start> | undefined;

const report = (message: FrameReport): void => parent.postMessage(message, "*");

function start(code: string) {
  const worker = new Worker(runtime);
  const paint = createPainter(document.body, send);
  let deadline: number | undefined;

  function send(message: ToWidget): void {
    deadline ??= setTimeout(() => fail("It took too long to draw."), ANSWER_MS);
    worker.postMessage(message);
  }

  function stop(): void {
    worker.terminate();
    paintSoon.cancel();
    clearTimeout(deadline);
    document.body.replaceChildren();
    running = undefined;
  }

  function fail(reason: unknown): void {
    stop();
    given = undefined;
    report({ type: "failed", message: String(reason).slice(0, 300) });
  }

  const paintSoon = throttle((nodes: Parameters<typeof paint>[0]) => {
    try {
      paint(nodes);
    } catch (error) {
      fail(error);
    }
  }, PAINT_MS);

  worker.onmessage = ({ data }: MessageEvent<FromWidget | undefined>) => {
    clearTimeout(deadline);
    deadline = undefined;
    if (data?.type === "drawn") paintSoon(data.nodes);
    else fail(data?.message);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    fail(event.message);
  };
  return { code, send, stop };
}

function draw(): void {
  if (!given) return;
  const { code, props } = given;
  document.documentElement.style.colorScheme = props.theme;
  if (running?.code !== code) running?.stop();
  running ??= start(code);
  running.send({ type: "draw", code, props: { ...props, width: innerWidth, height: innerHeight } });
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  given = data;
  draw();
});
addEventListener("resize", draw);
report({ type: "ready" });
