import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import type { ChatChart } from "../../../src/modules/boards/contract/chat-chart.ts";
import { api } from "../lib/api.ts";
import type { ToolResultProps } from "../lib/module.ts";
import { useWidth } from "../lib/use-width.ts";
import { AddWidgetButton } from "./add-to-board.tsx";
import { WidgetCard } from "./widget-card.tsx";

const HEIGHT = 300;

function Drawn({ widget, live }: ChatChart): ReactNode {
  const [frame, width] = useWidth();
  const { data: rows, error } = useQuery({
    queryKey: ["chat-chart", widget.data.result_id],
    queryFn: () => api.request("POST", "/boards/preview", { body: { data: widget.data } }),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const placed = useMemo(
    () => ({ ...widget, id: "chart", position: { x: 0, y: 0 }, size: { width, height: HEIGHT } }),
    [widget, width],
  );
  const content = useMemo(
    () => (rows ? { rows } : error ? { error: error.message } : undefined),
    [rows, error],
  );
  const add = (
    <span className="-mr-2 ml-auto shrink-0">
      <AddWidgetButton widget={async () => ({ ...widget, data: live ?? widget.data })} />
    </span>
  );
  return (
    <div ref={frame} style={{ height: HEIGHT }} className="my-2">
      {width > 0 && <WidgetCard widget={placed} content={content} action={add} />}
    </div>
  );
}

/** The chart of a `show_chart` step. */
export default function ChartInChat({ result }: ToolResultProps): ReactNode {
  return result.widget ? <Drawn {...(result as unknown as ChatChart)} /> : null;
}
