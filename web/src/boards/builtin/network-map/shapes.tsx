// Only paths, rectangles and text, which are what a board's picture can paint.
import { clsx } from "clsx";
import { range } from "es-toolkit";
import type { ReactNode } from "react";
import { type Box, hasHeading, isTwoSided } from "./boxes.ts";
import { NAME_FONT, PORT_FONT } from "./labels.ts";
import { isTall, PADDING, type Wire } from "./layout.ts";
import { heightOf, ROW } from "./vertical.ts";

/** Between the boxes of two rows. */
const SEAM = 4;

const NAME_REPEATS_EVERY = 14 * ROW;

/** From the middle of a row to the baseline of its text. */
const BASELINE = 4;

const STATES = {
  up: { line: "stroke-muted", text: "fill-muted", dashes: undefined },
  down: { line: "stroke-danger", text: "fill-danger", dashes: "2 4" },
  unconfirmed: { line: "stroke-caution", text: "fill-caution", dashes: "7 4" },
};

export const LOOKS = {
  plain: { box: "fill-panel stroke-muted/50", name: "fill-ink", width: 1, dashes: undefined },
  unlisted: { box: "fill-raised stroke-muted/70", name: "fill-ink", width: 1, dashes: "3 2" },
  unknown: { box: "fill-caution/10 stroke-caution", name: "fill-ink", width: 1, dashes: "3 2" },
  marked: { box: "fill-accent/10 stroke-accent", name: "fill-ink", width: 2, dashes: undefined },
  failed: {
    box: "fill-danger/10 stroke-danger",
    name: "fill-danger line-through",
    width: 2,
    dashes: undefined,
  },
};

export type Look = keyof typeof LOOKS;

type Faded = { isFaded?: boolean };

export function CableShape({
  cable,
  path,
  middle: { x, y },
  isFaded,
}: Omit<Wire, "cable"> & Faded & { cable: Partial<Wire["cable"]> }): ReactNode {
  const { state = "up", note, isMarked } = cable;
  const { line, text, dashes } = STATES[state];
  return (
    <g data-state={cable.state} opacity={isFaded ? 0.15 : undefined} fill="none">
      {note && <title>{note}</title>}
      <path
        d={path}
        strokeWidth={isMarked ? 7 : 10}
        className={isMarked ? "stroke-accent/35" : "stroke-transparent"}
      />
      <path d={path} strokeWidth={state === "up" ? 1.1 : 1.6} strokeDasharray={dashes} className={line} />
      {state !== "up" && (
        <rect x={x - 7} y={y - 7} width={14} height={14} rx={7} className={clsx("fill-raised", line)} />
      )}
      {state === "down" && <path d={`M${x - 3} ${y - 3}l6 6m0 -6l-6 6`} strokeWidth={1.6} className={line} />}
      {state === "unconfirmed" && (
        <text x={x} y={y + BASELINE} textAnchor="middle" fontSize={11} fontWeight={700} className={text}>
          ?
        </text>
      )}
    </g>
  );
}

export function Outline({
  look,
  ...place
}: {
  look: Look;
  x: number;
  y: number;
  width: number;
  height: number;
}): ReactNode {
  const { box, width, dashes } = LOOKS[look];
  return <rect {...place} rx={5} strokeWidth={width} strokeDasharray={dashes} className={box} />;
}

export function DeviceShape({ box, look, isFaded }: { box: Box; look: Look } & Faded): ReactNode {
  const { name, label, x, y, width, ports } = box;
  const height = heightOf(box);
  const font = { fontSize: NAME_FONT.size, fontWeight: NAME_FONT.weight };
  const ends = { left: { x: x + PADDING }, right: { x: x + width - PADDING, textAnchor: "end" } } as const;
  const middle = x + width / 2;
  const centred = { x: middle, textAnchor: "middle" } as const;
  const namePlace = hasHeading(box)
    ? { ...centred, y: y + ROW / 2 + BASELINE + 1 }
    : {
        ...(isTwoSided(box) ? centred : ends[ports.left.length > 0 ? "right" : "left"]),
        y: y + height / 2 + BASELINE,
      };
  const repeats = isTall(box) ? Math.round(height / NAME_REPEATS_EVERY) : 0;
  const spine =
    ports.left.length === 0 ? x + 2 * PADDING : ports.right.length === 0 ? x + width - 2 * PADDING : middle;
  return (
    <g data-device={name} opacity={isFaded ? 0.25 : undefined} className="cursor-pointer">
      <title>{name}</title>
      <Outline look={look} x={x} y={y + SEAM / 2} width={width} height={height - SEAM} />
      <text {...namePlace} {...font} className={LOOKS[look].name}>
        {label}
      </text>
      {range(repeats).map((at) => (
        <text
          key={at}
          {...font}
          textAnchor="middle"
          transform={`translate(${spine + BASELINE} ${y + ((at + 0.5) * height) / repeats}) rotate(-90)`}
          className="fill-muted"
        >
          {label}
        </text>
      ))}
      {[...ports.left, ...ports.right].map((port) => (
        <text
          key={port.order}
          {...ends[port.side]}
          y={port.y + BASELINE}
          fontSize={PORT_FONT.size}
          className={STATES[port.cable.state ?? "up"].text}
        >
          {port.label}
        </text>
      ))}
    </g>
  );
}
