import { useMutation } from "@tanstack/react-query";
import {
  ChartArea,
  ChartColumn,
  ChartLine,
  ChartPie,
  ChartScatter,
  Funnel,
  Grid3x3,
  Hash,
  type LucideIcon,
  Milestone,
  Network,
  Puzzle,
  Table,
  Type,
} from "lucide-react";
import { type ReactNode, useDeferredValue, useId, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { BuiltinType, WidgetKind } from "../../../src/modules/boards/contract/widgets.ts";
import type { Options } from "../../../src/shared/client-types.ts";
import { api } from "../lib/api.ts";
import type { Fields } from "../lib/forms.ts";
import { useList } from "../lib/queries.ts";
import { Button } from "../ui/button.tsx";
import { DraftForm, useFormDraft } from "../ui/draft-form.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { Field, LinesField, SearchField } from "../ui/fields.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Modal } from "../ui/modal.tsx";
import { isBuiltin } from "./builtin/builtin-widget.tsx";
import { tabulate } from "./builtin/rows.ts";
import { boardPath } from "./panel-state.ts";
import { changeBoard } from "./use-board.ts";
import { WidgetCard } from "./widget-card.tsx";

const ICONS: Record<BuiltinType, LucideIcon> = {
  "bar-chart": ChartColumn,
  "line-chart": ChartLine,
  "area-chart": ChartArea,
  "pie-chart": ChartPie,
  "scatter-chart": ChartScatter,
  heatmap: Grid3x3,
  stat: Hash,
  table: Table,
  "rich-text": Type,
  infographic: Funnel,
  timeline: Milestone,
  "network-graph": Network,
};

function useWording(): (kind: WidgetKind) => { name: string; about: string } {
  const { t } = useTranslation("boards");
  return ({ type, name, description }) =>
    isBuiltin(type) ? { name: t(`kind_${type}`), about: t(`about_${type}`) } : { name, about: description };
}

function KindPicker({ onPick }: { onPick(kind: WidgetKind): void }): ReactNode {
  const { t } = useTranslation("boards");
  const wordingOf = useWording();
  const [search, setSearch] = useState("");
  const q = useDeferredValue(search.trim());
  const kinds = useList("/widget-types", { query: { q } });
  // The server searches the custom widgets, and always sends every built-in one.
  const matches = (kind: WidgetKind): boolean =>
    kind.source !== "builtin" ||
    `${kind.name} ${kind.description} ${wordingOf(kind).name}`.toLowerCase().includes(q.toLowerCase());
  return (
    <>
      <SearchField
        label={t("searchKinds")}
        autoFocus
        maxLength={200}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <LoadedList list={kinds} empty={t("noKinds")} filter={matches}>
        {(items) => (
          <div className="grid gap-2 sm:grid-cols-2 md:grid-cols-3">
            {items.map((kind) => {
              const Icon = isBuiltin(kind.type) ? ICONS[kind.type] : Puzzle;
              const { name, about } = wordingOf(kind);
              return (
                <button
                  key={kind.type}
                  type="button"
                  onClick={() => onPick(kind)}
                  className="flex gap-3 rounded-xl border p-3 text-left hover:bg-wash"
                >
                  <Icon className="mt-0.5 text-accent" />
                  <span className="wrap-anywhere min-w-0">
                    <span className="block font-medium">{name}</span>
                    <span className="line-clamp-2 text-muted text-xs">{about}</span>
                  </span>
                </button>
              );
            })}
          </div>
        )}
      </LoadedList>
    </>
  );
}

function Example({ kind: { type, example, size }, title }: { kind: WidgetKind; title: string }): ReactNode {
  const content = useMemo(() => ({ rows: tabulate(example.data?.rows ?? []) }), [example]);
  return (
    <div className="h-64 min-w-0">
      <WidgetCard
        widget={{ id: type, type, title, position: { x: 0, y: 0 }, size, config: example.config }}
        content={content}
      />
    </div>
  );
}

/** With a query, the server picks the columns, so the example's are left out. */
type NewWidget = Options<"POST", "/boards/{board_id}/widgets">["body"];

function widgetFrom({ type, example, schema }: WidgetKind, { title, sql, markdown }: Fields): NewWidget {
  if (!sql?.trim())
    return { type, title, ...example, ...(markdown !== undefined && { config: { markdown } }) };
  const options = (schema.properties ?? {}) as Record<string, { column?: string }>;
  const config = Object.entries(example.config).filter(
    ([name]) => !options[name]?.column && name !== "layout",
  );
  return { type, title, data: { sql }, config: Object.fromEntries(config) };
}

export function AddWidgetDialog({ boardId, onClose }: { boardId: string; onClose(): void }): ReactNode {
  const { t } = useTranslation("boards");
  const wordingOf = useWording();
  const formId = useId();
  const [kind, setKind] = useState<WidgetKind>();
  const draft = useFormDraft(`${boardPath(boardId)}/widgets/${kind?.type}`);
  const add = useMutation({
    mutationFn: (widget: NewWidget) =>
      draft.save(() =>
        changeBoard(
          api.request("POST", "/boards/{board_id}/widgets", { params: { board_id: boardId }, body: widget }),
        ),
      ),
    onSuccess: onClose,
  });
  function back(): void {
    add.reset();
    setKind(undefined);
  }
  const footer = kind && (
    <>
      <Button onClick={back}>{t("back")}</Button>
      <Button type="submit" form={formId} variant="primary" busy={add.isPending}>
        {t("add")}
      </Button>
    </>
  );
  return (
    <Modal
      title={t("addWidget")}
      description={kind ? wordingOf(kind).about : t("addWidgetText")}
      onClose={onClose}
      isSticky={Boolean(kind)}
      footer={footer}
    >
      {kind ? (
        <DraftForm
          draft={draft}
          error={add.error}
          id={formId}
          onSubmit={(fields) => add.mutate(widgetFrom(kind, fields))}
          className="grid gap-4 md:auto-cols-fr md:grid-flow-col"
        >
          <div className="grid content-start gap-4">
            <Field
              label={t("title")}
              name="title"
              autoFocus
              defaultValue={wordingOf(kind).name}
              maxLength={200}
            />
            {kind.example.data && (
              <LinesField
                label="SQL"
                hint={t("sqlHint")}
                name="sql"
                rows={5}
                spellCheck={false}
                className="field font-mono"
              />
            )}
            {kind.type === "rich-text" && (
              <LinesField
                label="Markdown"
                name="markdown"
                rows={6}
                defaultValue={String(kind.example.config.markdown)}
              />
            )}
          </div>
          {kind.source === "builtin" && <Example kind={kind} title={t("example")} />}
        </DraftForm>
      ) : (
        <KindPicker onPick={setKind} />
      )}
      {add.error && <ErrorNotice error={add.error} />}
    </Modal>
  );
}
