import { type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { WidgetBuild } from "../../../../src/modules/boards/contract/custom-widgets.ts";
import {
  dataProps,
  FRAME_PATH,
  type FrameReport,
  tableOf,
} from "../../../../src/modules/boards/contract/widget-frame.ts";
import type { Rows } from "../../../../src/shared/tables.ts";
import { useShownTheme } from "../../lib/shown-theme.ts";

interface WidgetFrameProps {
  code: string;
  rows: Rows | undefined;
  config: Record<string, unknown>;
  title: string;
}

/** Draws a custom widget, filling its parent. The frame has no origin, and is given nothing but these props. */
export function WidgetFrame({ code, rows, config, title }: WidgetFrameProps): ReactNode {
  const { t } = useTranslation("widgets");
  const frame = useRef<HTMLIFrameElement>(null);
  const theme = useShownTheme();
  // Counts loads, since a frame that is moved in the page loads again and needs its props again.
  const [loads, setLoads] = useState(0);
  const [failure, setFailure] = useState<string>();

  useEffect(() => {
    function listen({ source, data }: MessageEvent<FrameReport>): void {
      if (source !== frame.current?.contentWindow) return;
      if (data.type === "ready") setLoads((count) => count + 1);
      else setFailure(data.message);
    }
    addEventListener("message", listen);
    return () => removeEventListener("message", listen);
  }, []);

  // Compared as JSON text, so that equal props in new objects cause no redraw.
  const drawing = JSON.stringify({
    code,
    props: { ...dataProps(rows ?? { columns: [], rows: [] }), config, theme },
  });
  useEffect(() => {
    if (loads === 0) return;
    setFailure(undefined);
    frame.current?.contentWindow?.postMessage(JSON.parse(drawing), "*");
  }, [drawing, loads]);

  return (
    <div className="relative size-full">
      <iframe ref={frame} title={title} src={FRAME_PATH} sandbox="allow-scripts" className="size-full" />
      {failure !== undefined && (
        <p
          role="alert"
          className="wrap-anywhere absolute inset-0 grid place-items-center overflow-hidden bg-raised p-4 text-center text-danger"
        >
          {t("failed", { message: failure })}
        </p>
      )}
    </div>
  );
}

/** A version of a widget, drawn with its own example. */
export function ExampleFrame({ build: { code, example, name } }: { build: WidgetBuild }): ReactNode {
  const rows = example.data && tableOf(example.data.rows);
  return <WidgetFrame code={code} rows={rows} config={example.config} title={name} />;
}
