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
import { type ReactNode, useDeferredValue, useState } from "react";
import { useTranslation } from "react-i18next";
import type { BuiltinType, WidgetKind } from "../../../../src/modules/boards/contract/widgets.ts";
import { useList } from "../../lib/queries.ts";
import { SearchField } from "../../ui/fields.tsx";
import { isBuiltin } from "../builtin/builtin-widget.tsx";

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

/** The custom widgets that are offered before any search. */
const CUSTOM_SHOWN = 4;

export function useWording(): (kind: WidgetKind) => { name: string; about: string } {
  const { t } = useTranslation("boards");
  return ({ type, name, description }) =>
    isBuiltin(type) ? { name: t(`kind_${type}`), about: t(`about_${type}`) } : { name, about: description };
}

export function TypePicker({
  chosen,
  onPick,
}: {
  chosen: WidgetKind;
  onPick(kind: WidgetKind): void;
}): ReactNode {
  const { t } = useTranslation(["editor", "boards"]);
  const wordingOf = useWording();
  const [search, setSearch] = useState("");
  const q = useDeferredValue(search.trim());
  const list = useList("/widget-types", { query: { q } });
  // The server searches the custom widgets, and always sends every built-in one.
  const builtin = (list.data ?? []).filter(
    (kind) =>
      kind.source === "builtin" &&
      `${kind.name} ${kind.description} ${wordingOf(kind).name}`.toLowerCase().includes(q.toLowerCase()),
  );
  const custom = (list.data ?? [])
    .filter(({ source }) => source !== "builtin")
    .slice(0, q ? undefined : CUSTOM_SHOWN);
  const offered = [...builtin, ...custom];
  const kinds = offered.some(({ type }) => type === chosen.type) ? offered : [...offered, chosen];
  const nameOf = (kind: WidgetKind): string =>
    kinds.some((other) => other !== kind && other.name === kind.name && kind.source !== "builtin")
      ? `${kind.name} ${kind.type.replace(/.*@/, "v")}`
      : wordingOf(kind).name;
  return (
    <fieldset className="grid min-w-0 gap-1.5">
      <legend className="mb-1.5 font-medium">{t("type")}</legend>
      <SearchField
        label={t("boards:searchKinds")}
        maxLength={200}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <div className="grid grid-cols-4 gap-1">
        {kinds.map((kind) => {
          const Icon = isBuiltin(kind.type) ? ICONS[kind.type] : Puzzle;
          return (
            <button
              key={kind.type}
              type="button"
              title={wordingOf(kind).about}
              aria-pressed={kind.type === chosen.type}
              onClick={() => onPick(kind)}
              className="grid content-start justify-items-center gap-1 rounded-lg border border-transparent px-0.5 py-1.5 text-center text-[11px] leading-tight hover:bg-wash aria-pressed:border-accent aria-pressed:bg-wash"
            >
              <Icon className="text-accent" />
              <span className="wrap-anywhere line-clamp-2">{nameOf(kind)}</span>
            </button>
          );
        })}
      </div>
      {list.isSuccess && offered.length === 0 && <p className="text-muted text-xs">{t("boards:noKinds")}</p>}
    </fieldset>
  );
}
