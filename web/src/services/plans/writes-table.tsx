import { clsx } from "clsx";
import { type CSSProperties, type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { PlanWrite } from "../../../../src/modules/services/contract/plans.ts";
import { Button } from "../../ui/button.tsx";
import { SearchField } from "../../ui/fields.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { ROW, WriteRow } from "./write-row.tsx";

const ROWS_AT_A_TIME = 50;

const FEW_WRITES = 10;

/** A summary cannot say what an edit of a text does, so a short plan shows that diff unasked. */
export const startsOpen = ({ diff }: PlanWrite, all: PlanWrite[]): boolean =>
  all.length <= FEW_WRITES && diff.some(({ patch }) => patch);

const NONE: ReadonlySet<number> = new Set();

const searchedText = ({ target, method, url, diff, reason }: PlanWrite): string =>
  [target, method, url, reason, ...diff.flatMap(Object.values)]
    .map((part) => (typeof part === "string" ? part : JSON.stringify(part ?? undefined)))
    .join("\n")
    .toLowerCase();

function useMatching(writes: PlanWrite[], search: string): PlanWrite[] {
  const texts = useMemo(() => writes.map(searchedText), [writes]);
  const wanted = search.trim().toLowerCase();
  return useMemo(() => writes.filter((_, index) => texts[index]?.includes(wanted)), [writes, texts, wanted]);
}

interface WritesTableProps {
  writes: PlanWrite[];
  isWaiting: boolean;
  /** With the writes that depend on them. */
  leftOut?: ReadonlySet<number>;
  onChoose?(numbers: number[], isSent: boolean): void;
  /** The rows scroll in a box of their own, so that the buttons below them stay near. */
  isBoxed?: boolean;
  /** Goes beside the search. */
  children?: ReactNode;
}

export function WritesTable(props: WritesTableProps): ReactNode {
  const { writes, isWaiting, leftOut = NONE, onChoose, isBoxed, children } = props;
  const { t } = useTranslation("plans");
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  const searched = useDeferredValue(search);
  const matching = useMatching(writes, searched);
  const pending = matching.filter(({ status }) => status === "pending").map(({ number }) => number);
  const isAllLeftOut = pending.every((number) => leftOut.has(number));
  const scope = searched.trim() ? "Matching" : "All";
  const numberWidth = { "--number-width": `${String(writes.at(-1)?.number).length}ch` } as CSSProperties;

  const rows = (
    <>
      <table aria-label={t("writes")} className="block" style={numberWidth}>
        <thead className="sr-only">
          <tr className={ROW}>
            {(["number", "target", "change"] as const).map((column) => (
              <th key={column} scope="col">
                {t(`column_${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="-mt-px block">
          {matching.slice(0, limit).map((write) => (
            <WriteRow
              key={write.number}
              write={write}
              isWaiting={isWaiting}
              startsOpen={startsOpen(write, writes)}
              isLeftOut={leftOut.has(write.number)}
              leftOutWith={write.needs.find((needed) => leftOut.has(needed))}
              onChoose={onChoose}
            />
          ))}
        </tbody>
      </table>
      {matching.length > limit && (
        <Button variant="ghost" className="w-full" onClick={() => setLimit(limit * 2)}>
          {t("showMore", { count: matching.length - limit })}
        </Button>
      )}
    </>
  );

  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <SearchField
          label={t("search")}
          className="flex-1 basis-48"
          value={search}
          onChange={({ target }) => {
            setSearch(target.value);
            setLimit(ROWS_AT_A_TIME);
          }}
        />
        {children}
        {onChoose && pending.length > 0 && (
          <Button onClick={() => onChoose(pending, isAllLeftOut)}>
            {t(`${isAllLeftOut ? "putBack" : "leaveOut"}${scope}`, { count: pending.length })}
          </Button>
        )}
      </div>
      <p role="status" className={clsx("text-[13px] text-muted", scope === "All" && "sr-only")}>
        {scope === "Matching" && t("matching", { count: matching.length, total: writes.length })}
      </p>
      {matching.length > 0 && (
        <div className="overflow-hidden rounded-xl border bg-raised text-[13px] leading-5">
          {isBoxed && writes.length > FEW_WRITES ? (
            <ScrollArea className="max-h-[55dvh]">{rows}</ScrollArea>
          ) : (
            rows
          )}
        </div>
      )}
    </div>
  );
}
