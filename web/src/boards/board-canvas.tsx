import {
  Background,
  ConnectionMode,
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  NodeResizer,
  type OnNodesChange,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useViewport,
} from "@xyflow/react";
import { Maximize, Minus, Plus, Trash } from "lucide-react";
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from "react";
import { useTranslation } from "react-i18next";
import type { BoardDocument, Widget } from "../../../src/modules/boards/contract/boards.ts";
import { makeRoom } from "../../../src/modules/boards/shared/make-room.ts";
import { IconButton } from "../ui/button.tsx";
import { WidgetActions } from "./editor/widget-actions.tsx";
import { boundsOf, facingSides, handlesOf, inReadingOrder, openingView, SIDES } from "./geometry.ts";
import type { Editing } from "./use-board.ts";
import type { Content, Contents } from "./use-board-data.ts";
import { useMoves } from "./use-moves.ts";
import { titleOf, WidgetCard } from "./widget-card.tsx";

const GRID: [number, number] = [4, 4];
const LENGTH = { least: 80, most: 4000, step: 16 };

/** Below this zoom nothing can be read, and hundreds of widgets may be in view. */
const LEGIBLE_ZOOM = 0.2;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

type WidgetNode = Node<{ widget: Widget; content: Content | undefined; isHollow: boolean }>;

function WidgetOnCanvas({ data, selected, isConnectable }: NodeProps<WidgetNode>): ReactNode {
  const { least, most } = LENGTH;
  const { widget, content, isHollow } = data;
  const actions = isConnectable && !isHollow && (
    <WidgetActions widget={widget} hasError={Boolean(content?.error)} isQuiet />
  );
  return (
    <>
      <WidgetCard {...data} isSelected={selected} action={widget.title && actions} />
      {/* With no title, there is no heading to put them in. */}
      {!widget.title && actions && <div className="absolute top-1 right-4">{actions}</div>}
      <NodeResizer
        isVisible={selected && isConnectable}
        minWidth={least}
        minHeight={least}
        maxWidth={most}
        maxHeight={most}
      />
      {SIDES.map((side) => (
        <Handle key={side} id={side} type="source" position={side} isConnectable={isConnectable} />
      ))}
    </>
  );
}

const NODE_TYPES = { widget: WidgetOnCanvas };

function ZoomControls({ widgets, children }: { widgets: Widget[]; children: ReactNode }): ReactNode {
  const { t } = useTranslation("boards");
  const flow = useReactFlow();
  return (
    <div className="popup absolute bottom-3 left-3 z-10 flex items-center p-0.5 shadow-sm">
      <IconButton icon={Minus} label={t("zoomOut")} onClick={() => flow.zoomOut()} />
      <span className="w-10 text-center text-muted text-xs tabular-nums">
        {Math.round(useViewport().zoom * 100)}%
      </span>
      <IconButton icon={Plus} label={t("zoomIn")} onClick={() => flow.zoomIn()} />
      <IconButton
        icon={Maximize}
        label={t("fit")}
        onClick={() => flow.fitBounds(boundsOf(widgets), { padding: 0.06 })}
      />
      {children}
    </div>
  );
}

export interface LayoutProps {
  board: BoardDocument;
  contents: Contents;
  selectedId: string | undefined;
  onSelect(id: string | undefined): void;
  /** The width of the space that the canvas fills. */
  width: number;
}

interface CanvasProps extends LayoutProps {
  revision?: number;
  /** Left out for a board that can only be read. */
  editing?: Editing;
}

function Canvas({
  board,
  contents,
  selectedId,
  onSelect,
  width,
  revision = 0,
  editing,
}: CanvasProps): ReactNode {
  const { t } = useTranslation("boards");
  const flow = useReactFlow();
  const frame = useRef<HTMLElement>(null);
  const { moves, move } = useMoves(revision, editing);
  const [chosenEdge, setChosenEdge] = useState<string>();
  const [isHollow, setHollow] = useState(false);
  const [opening] = useState(() => openingView(board.nodes, width));

  // While a widget is moved, the others are shown where the server will push them.
  const boxes = useMemo(() => {
    const moved = board.nodes.map((widget) => ({ ...widget, ...moves.get(widget.id) }));
    const pushed = moves.size > 0 ? makeRoom(board.nodes, moved) : undefined;
    return new Map(moved.map((box) => [box.id, { ...box, position: pushed?.get(box.id) ?? box.position }]));
  }, [board.nodes, moves]);
  const nodes = useMemo(
    () =>
      inReadingOrder(board.nodes).map((widget): WidgetNode => {
        const { position, size } = boxes.get(widget.id) ?? widget;
        return {
          id: widget.id,
          type: "widget",
          position,
          ...size,
          measured: size,
          handles: handlesOf(size),
          selected: widget.id === selectedId,
          className: moves.size > 0 && !moves.has(widget.id) ? "making-room" : undefined,
          dragHandle: ".widget-grip",
          ariaLabel: titleOf(widget),
          data: { widget, content: contents.get(widget.id), isHollow },
        };
      }),
    [board.nodes, boxes, moves, selectedId, contents, isHollow],
  );
  const edges = useMemo(() => {
    return board.edges.flatMap((edge): Edge[] => {
      const [from, to] = [boxes.get(edge.source), boxes.get(edge.target)];
      if (!from || !to) return [];
      const [sourceHandle, targetHandle] = facingSides(from, to);
      const ariaLabel = t("arrow", { from: titleOf(from), to: titleOf(to) });
      return [
        {
          ...edge,
          sourceHandle,
          targetHandle,
          ariaLabel,
          selected: edge.id === chosenEdge,
          markerEnd: { type: MarkerType.ArrowClosed },
        },
      ];
    });
  }, [board, boxes, chosenEdge, t]);

  // A widget that has just been added is brought into view.
  const known = useRef(board.nodes);
  const revealNew = useEffectEvent((widgets: Widget[]) => {
    const added = widgets.findLast(({ id }) => !known.current.some((each) => each.id === id));
    known.current = widgets;
    if (!added || !frame.current) return;
    const { x, y, zoom } = flow.getViewport();
    const shift = (offset: number, start: number, length: number, room: number): number =>
      Math.max(24 - start * zoom, Math.min(offset, room - 64 - (start + length) * zoom));
    void flow.setViewport({
      zoom,
      x: shift(x, added.position.x, added.size.width, width + 40),
      y: shift(y, added.position.y, added.size.height, frame.current.clientHeight),
    });
  });
  useEffect(() => revealNew(board.nodes), [board.nodes]);

  const onNodesChange: OnNodesChange<WidgetNode> = (changeset) => {
    const changes = changeset.toArray();
    const isUnderWay = changes.some(
      (each) => ("dragging" in each && each.dragging) || ("resizing" in each && each.resizing),
    );
    for (const change of changes) {
      if (change.type === "position" && change.position)
        move(change.id, { position: change.position }, isUnderWay);
      // The canvas also reports what it has measured, which is no edit.
      if (change.type === "dimensions" && change.dimensions && change.resizing !== undefined)
        move(change.id, { size: change.dimensions }, isUnderWay);
    }
    const selections = changeset.getByType("select");
    if (selections.length > 0) onSelect(selections.find(({ selected }) => selected)?.id);
  };

  const edgeId = edges.find(({ selected }) => selected)?.id;
  function removeSelected(): void {
    if (edgeId) void editing?.edit([{ path: `edges[?id='${edgeId}']`, action: "delete" }]);
    else if (selectedId) void editing?.removeWidget(selectedId);
    frame.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target instanceof Element && event.target.closest(".nokey")) return;
    const [across, down] = ARROWS[event.key] ?? [];
    const size = nodes.find(({ selected }) => selected)?.measured as Widget["size"] | undefined;
    if (event.key === "Delete" || event.key === "Backspace") removeSelected();
    if (across === undefined || down === undefined) return;
    if (event.altKey && editing && selectedId && size) {
      const grow = (length: number, steps: number): number =>
        Math.min(LENGTH.most, Math.max(LENGTH.least, length + steps * LENGTH.step));
      move(selectedId, { size: { width: grow(size.width, across), height: grow(size.height, down) } }, false);
    } else if (event.target === frame.current) {
      const { x, y, zoom } = flow.getViewport();
      void flow.setViewport({ x: x - across * 80, y: y - down * 80, zoom });
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <section
      ref={frame}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus here, the arrow keys pan
      tabIndex={0}
      aria-label={t("tab_canvas")}
      onKeyDownCapture={onKeyDown}
      className="absolute inset-0 -outline-offset-2"
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        onNodesChange={onNodesChange}
        onEdgesChange={(changes) =>
          setChosenEdge(changes.getByType("select").find(({ selected }) => selected)?.id)
        }
        onConnect={({ source, target }) => editing?.connect(source, target)}
        onConnectEnd={(event, { isValid, fromNode }) => {
          // An arrow that is let go anywhere on a widget joins it too.
          const card = event.target instanceof Element ? event.target.closest("[data-widget]") : null;
          const target = card?.getAttribute("data-widget");
          if (!isValid && fromNode && target && target !== fromNode.id) editing?.connect(fromNode.id, target);
        }}
        isValidConnection={({ source, target }) => source !== target}
        onMove={(_event, { zoom }) => setHollow(zoom < LEGIBLE_ZOOM)}
        connectionMode={ConnectionMode.Loose}
        connectionRadius={60}
        nodesDraggable={Boolean(editing)}
        nodesConnectable={Boolean(editing)}
        selectNodesOnDrag={false}
        defaultViewport={opening}
        defaultMarkerColor={null}
        minZoom={0.03}
        maxZoom={2}
        snapToGrid
        snapGrid={GRID}
        panOnScroll
        zoomOnDoubleClick={false}
        onlyRenderVisibleElements
        // React Flow's shortcuts listen on the whole page, and would catch keys typed in the chat.
        deleteKeyCode={null}
        panActivationKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        ariaLabelConfig={{
          "node.a11yDescription.default": t("keys"),
          "node.a11yDescription.keyboardDisabled": t("keys"),
        }}
      >
        <Background gap={24} size={1.5} />
      </ReactFlow>
      <ZoomControls widgets={board.nodes}>
        {editing && edgeId && <IconButton icon={Trash} label={t("deleteArrow")} onClick={removeSelected} />}
      </ZoomControls>
    </section>
  );
}

export function BoardCanvas(props: CanvasProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  );
}
