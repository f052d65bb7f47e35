import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useDraft } from "../lib/drafts.ts";
import { isSubmitKey } from "../lib/keys.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { Slot } from "../ui/slot.tsx";
import { Loading } from "../ui/states.tsx";
import { PagedResult } from "./query-result.tsx";
import { runSql, selectAll } from "./sql.ts";

/** Starts on the rows of `table`, if there is one. */
export function SqlConsole({ table }: { table?: string }): ReactNode {
  const { t } = useTranslation(["data", "common"]);
  const first = table ? selectAll(table) : "";
  const [draft, setDraft] = useDraft<{ typed: string; sql: string }>(`sql/${table}`);
  const { typed, sql } = draft ?? { typed: first, sql: first };
  const { data, error, isFetching, refetch } = useQuery({
    // Under `/tables`, so that an import runs it again.
    queryKey: ["/tables", "sql", sql],
    queryFn: () => runSql(sql),
    enabled: sql !== "",
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

  function run(): void {
    if (typed.trim() === "") return;
    if (typed === sql) void refetch();
    else setDraft({ typed, sql: typed });
  }

  return (
    <>
      <div className="rounded-xl border bg-raised has-[textarea:focus]:border-accent/60">
        <textarea
          aria-label="SQL"
          placeholder="SELECT …"
          spellCheck={false}
          autoCapitalize="off"
          value={typed}
          onChange={(event) => setDraft({ typed: event.target.value, sql })}
          onKeyDown={(event) => {
            if (!isSubmitKey(event) || !(event.ctrlKey || event.metaKey)) return;
            event.preventDefault();
            run();
          }}
          className="field-sizing-content block max-h-72 min-h-16 w-full resize-none px-3.5 pt-3 font-mono text-base outline-none md:text-[13px]"
        />
        <div className="flex flex-wrap items-center justify-end gap-2 p-2 pl-3.5">
          <p className="flex-1 basis-48 text-muted text-xs">
            {t("sqlHint")} <span className="pointer-coarse:hidden">{t("runKeys")}</span>
          </p>
          {typed !== first && (
            <Button variant="ghost" onClick={() => setDraft(undefined)}>
              {t("common:discardDraft")}
            </Button>
          )}
          <Slot
            name="queryActions"
            props={{ sql: typed.trim(), name: typed === first ? table : undefined }}
          />
          <Button variant="primary" disabled={typed.trim() === ""} onClick={run}>
            <Play />
            {t("run")}
          </Button>
        </div>
      </div>
      {isFetching && <Loading />}
      {!isFetching && error && <ErrorNotice error={error} />}
      {!isFetching && !error && data && (
        <PagedResult key={data.result_id} result={data} name={sql === first ? table : undefined} />
      )}
    </>
  );
}
