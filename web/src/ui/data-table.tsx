import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Cell } from "../../../src/shared/tables.ts";
import { showError } from "../lib/toasts.ts";
import { ScrollArea } from "./scroll-area.tsx";

interface Order {
  column: number;
  direction: "ascending" | "descending";
}

const ORDER_ICONS = { ascending: ArrowUp, descending: ArrowDown, none: ChevronsUpDown };

/** Puts R2 before R10. */
const collator = new Intl.Collator(undefined, { numeric: true });

/** Missing values come last in both directions. */
function compare(a: Cell, b: Cell, { direction }: Order): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`);
  return direction === "ascending" ? order : -order;
}

function nextOrder(order: Order | undefined, column: number): Order | undefined {
  if (order?.column !== column) return { column, direction: "ascending" };
  return order.direction === "ascending" ? { column, direction: "descending" } : undefined;
}

/** Says that a table's rows are only some of its result's. Sorting just those would put the wrong ones on top. */
export interface Part {
  /** How many rows come before them. */
  start?: number;
  /** Without it, the table cannot be sorted. */
  readAll?(): Promise<Cell[][]>;
}

interface DataTableProps {
  columns: string[];
  /** Shown beside the names. */
  types?: string[];
  rows: Cell[][];
  /** How many rows to draw. All of them are sorted. */
  limit?: number;
  part?: Part;
  /** It is inside something that scrolls. */
  isBare?: boolean;
}

export function DataTable({ columns, types, rows, limit, part, isBare }: DataTableProps): ReactNode {
  const [order, setOrder] = useState<Order>();
  const all = useMutation({ mutationFn: async () => part?.readAll?.(), onError: showError });
  const isSortable = !part || part.readAll !== undefined;
  const source = (order && all.data) ?? rows;
  const start = source === rows ? 0 : (part?.start ?? 0);
  const sorted = useMemo(() => {
    const numbered = [...source.entries()];
    if (!order) return numbered;
    return numbered.sort(([, a], [, b]) => compare(a[order.column] ?? null, b[order.column] ?? null, order));
  }, [source, order]);

  function sortBy(column: number): void {
    const sort = (): void => setOrder(nextOrder(order, column));
    if (all.isPending) return;
    if (part && !all.data) all.mutate(undefined, { onSuccess: sort });
    else sort();
  }

  // Names can repeat in a result, so a column is known by its position.
  const layout = columns.map((name, position) => ({
    name,
    position,
    isNumeric: typeof rows.find((row) => row[position] !== null)?.[position] === "number",
  }));

  const table = (
    <table
      aria-busy={all.isPending}
      className="w-full border-separate border-spacing-0 text-[13px] tabular-nums"
    >
      <thead className="sticky top-0 bg-panel">
        <tr>
          {layout.map(({ name, position, isNumeric }) => {
            const direction = order?.column === position ? order.direction : "none";
            const Icon = ORDER_ICONS[direction];
            return (
              <th key={position} scope="col" aria-sort={direction} className="border-b p-0">
                <button
                  type="button"
                  disabled={!isSortable}
                  onClick={() => sortBy(position)}
                  className={clsx(
                    "flex w-full items-center gap-1 whitespace-nowrap px-3 py-2 font-medium -outline-offset-2 enabled:hover:text-ink",
                    isNumeric && "flex-row-reverse",
                    direction === "none" && "text-muted",
                  )}
                >
                  <span>
                    {name}
                    {types && <span className="font-normal text-[11px] text-accent"> {types[position]}</span>}
                  </span>
                  {isSortable && <Icon className="size-3" />}
                </button>
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {sorted.slice(start, start + Math.min(limit ?? rows.length, rows.length)).map(([number, row]) => (
          <tr key={number} className="*:border-b last:*:border-b-0 hover:bg-panel">
            {layout.map(({ position, isNumeric }) => (
              <td key={position} className="px-3 py-1.5 align-top">
                <div className={clsx("wrap-anywhere w-max max-w-md", isNumeric && "ml-auto")}>
                  {row[position] ?? <i className="text-muted">NULL</i>}
                </div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
  return isBare ? table : <ScrollArea className="more-sideways max-h-96">{table}</ScrollArea>;
}
