import { getBezierPath, Position } from "@xyflow/react";
import { t } from "i18next";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { BoardDocument } from "../../../src/modules/boards/contract/boards.ts";
import { dotted } from "../lib/format.ts";
import { isBuiltin } from "./builtin/builtin-widget.tsx";
import { boundsOf, facingSides, MARGIN, pointOn } from "./geometry.ts";
import { paint } from "./paint.ts";
import type { Contents } from "./use-board-data.ts";
import type { View } from "./view.ts";
import { filterText, rangeText, spanText } from "./view-text.ts";
import { WidgetCard } from "./widget-card.tsx";

/** The largest canvas that every browser allows. */
const MOST_PIXELS = 16_000_000;
const MOST_SIDE = 16_000;

/** The least, over a board of one small widget. */
const CAPTION_WIDTH = 240;

const HEADINGS = { [Position.Left]: 0, [Position.Top]: 0.5, [Position.Right]: 1, [Position.Bottom]: 1.5 };

function paintArrows(
  pen: CanvasRenderingContext2D,
  { nodes, edges }: BoardDocument,
  style: CSSStyleDeclaration,
): void {
  Object.assign(pen, {
    strokeStyle: style.color,
    fillStyle: style.color,
    font: `12px ${style.fontFamily}`,
    textAlign: "center",
  });
  for (const { source, target, label = "" } of edges) {
    const [from, to] = [source, target].map((id) => nodes.find((node) => node.id === id));
    if (!from || !to) continue;
    const [sourcePosition, targetPosition] = facingSides(from, to);
    const [start, end] = [pointOn(from.size, sourcePosition), pointOn(to.size, targetPosition)];
    const [targetX, targetY] = [to.position.x + end.x, to.position.y + end.y];
    const [path, x, y] = getBezierPath({
      sourceX: from.position.x + start.x,
      sourceY: from.position.y + start.y,
      sourcePosition,
      targetX,
      targetY,
      targetPosition,
    });
    pen.stroke(new Path2D(path));
    pen.fillText(label, x, y - 4);
    pen.save();
    pen.translate(targetX, targetY);
    pen.rotate(HEADINGS[targetPosition] * Math.PI);
    pen.fill(new Path2D("M0 0 L-8 -4 L-8 4 Z"));
    pen.restore();
  }
}

/** Says what the picture is of. A relative range is also given as times, since the picture will be seen later. */
function Caption({
  board,
  contents,
  view,
}: {
  board: BoardDocument;
  contents: Contents;
  view: View;
}): ReactNode {
  const span = board.nodes.map(({ id }) => contents.get(id)?.time?.range).find(Boolean);
  const facts = [
    span && typeof view.range === "string" && rangeText(view.range),
    span && spanText(span, "short"),
    ...board.filters.map((filter) => filterText(filter, view.filters)),
  ];
  return (
    <>
      <p className="font-semibold text-ink text-lg">{board.meta.title}</p>
      <p className="text-[13px]">{dotted(...facts)}</p>
    </>
  );
}

/** The whole board as a picture. The canvas draws only what is in view, so the widgets are laid out again off screen. */
export async function boardPicture(board: BoardDocument, contents: Contents, view: View): Promise<Blob> {
  const bounds = boundsOf(board.nodes);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const stage = Object.assign(document.createElement("div"), {
    inert: true,
    className: "fixed top-0 left-0 size-0 bg-panel text-muted opacity-0",
  });
  stage.dataset.picture = "";
  const root = createRoot(document.body.appendChild(stage));
  try {
    flushSync(() =>
      root.render(
        <Tooltip.Provider>
          <div
            className="wrap-anywhere absolute -translate-y-full pb-3"
            style={{ left: bounds.x, top: bounds.y, width: Math.max(bounds.width, CAPTION_WIDTH) }}
          >
            <Caption board={board} contents={contents} view={view} />
          </div>
          {board.nodes.map((widget) => (
            <div
              key={widget.id}
              className="absolute"
              style={{ left: widget.position.x, top: widget.position.y, ...widget.size }}
            >
              {/* The page cannot see into a custom widget's frame. */}
              <WidgetCard
                widget={widget}
                content={
                  isBuiltin(widget.type) ? contents.get(widget.id) : { error: t("boards:notInPicture") }
                }
              />
            </div>
          ))}
        </Tooltip.Provider>,
      ),
    );
    await document.fonts.ready;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const caption = (stage.firstElementChild as Element).getBoundingClientRect();
    const [width, height] = [caption.width + 2 * MARGIN, caption.height + bounds.height + 2 * MARGIN];
    const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)), MOST_SIDE / Math.max(width, height));
    Object.assign(canvas, { width: width * scale, height: height * scale });
    const style = getComputedStyle(stage);
    pen.fillStyle = style.backgroundColor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.scale(scale, scale);
    pen.translate(MARGIN - bounds.x, MARGIN + caption.height - bounds.y);
    pen.save();
    paintArrows(pen, board, style);
    pen.restore();
    for (const card of stage.children) paint(pen, card);
  } finally {
    root.unmount();
    stage.remove();
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error(t("boards:noPicture"))))),
  );
}
