import { lazy, type ReactNode, Suspense, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Loading } from "../ui/states.tsx";
import type { GraphNode, Listed } from "./graph.ts";

const Chart = lazy(() => import("../ui/chart.tsx"));

/** The layout's cost grows with the square of this, and more could not be read anyway. */
const DRAWN_ENTRIES = 150;

/** In the order of the chart's colours. Shapes tell the kinds apart as well. */
const KINDS = [
  { name: "document", symbol: "roundRect", mark: "rounded-xs bg-action" },
  { name: "note", symbol: "circle", mark: "rounded-full bg-good" },
  { name: "tag", symbol: "diamond", mark: "rotate-45 scale-90 bg-caution" },
] as const;

function optionFor(entries: Listed[]): Record<string, unknown> {
  const isNarrow = innerWidth < 1024;
  // In a large graph only tags have labels. An entry shows its title on hover.
  const isCrowded = entries.length > (isNarrow ? 6 : 40);
  const links = entries.flatMap(({ id, tags }) => tags.map((tag) => ({ source: id, target: `#${tag}` })));
  const tags = [...Map.groupBy(links, ({ target }) => target)].map(([id, { length }]) => ({
    id,
    name: id,
    category: 2,
    symbolSize: Math.min(12 + 2 * length, 22),
  }));
  const nodes = [
    ...entries.map(({ id, title, kind }) => ({
      id,
      name: title,
      category: Number(kind === "note"),
      symbolSize: isCrowded ? 10 : 14,
      label: { show: !isCrowded },
    })),
    ...tags,
  ];
  const spread = Math.min(innerWidth, innerHeight) / (isNarrow ? 2.6 : 1.5) / Math.sqrt(nodes.length + 4);
  return {
    series: {
      type: "graph",
      layout: "force",
      roam: true,
      roamTrigger: "global",
      scaleLimit: { min: 0.3, max: 6 },
      force: {
        initLayout: "circular",
        layoutAnimation: false,
        repulsion: spread * 3,
        edgeLength: spread * 0.8,
        // Keeps a large graph within the frame.
        gravity: Math.max(0.15, nodes.length / 230),
      },
      categories: KINDS.map(({ name, symbol }) => ({ name, symbol })),
      // A function, since a template would act on braces in a title.
      label: {
        show: true,
        position: "bottom",
        width: 120,
        overflow: "truncate",
        formatter: ({ name }: { name: string }) => name,
      },
      labelLayout: { hideOverlap: true },
      emphasis: { focus: "adjacency", label: { show: true } },
      data: nodes,
      links,
    },
  };
}

interface GraphViewProps {
  entries: Listed[];
  /** With an entry's id, or a tag as `#name`. */
  onPick(id: GraphNode["id"]): void;
}

export function GraphView({ entries, onPick }: GraphViewProps): ReactNode {
  const { t } = useTranslation("memory");
  // A poll or a key press that changes nothing must not move the nodes.
  const drawn = JSON.stringify(entries.slice(0, DRAWN_ENTRIES).map(({ excerpt, ...entry }) => entry));
  const option = useMemo(() => optionFor(JSON.parse(drawn)), [drawn]);
  return (
    <div className="flex h-[36dvh] min-w-0 shrink-0 flex-col bg-panel lg:h-auto lg:flex-1">
      <div className="relative min-h-0 flex-1">
        <div className="absolute inset-0 grid">
          <Suspense fallback={<Loading />}>
            <Chart
              label={t("graph", { count: entries.length })}
              option={option}
              height="100%"
              onPick={onPick}
            />
          </Suspense>
        </div>
      </div>
      <div className="flex flex-wrap items-center gap-x-4 px-4 py-2 text-muted text-xs">
        {KINDS.map(({ name, mark }) => (
          <span key={name} className="flex items-center gap-1.5">
            <span className={`size-2.5 ${mark}`} />
            {t(`kind_${name}`)}
          </span>
        ))}
        {entries.length > DRAWN_ENTRIES && <span>{t("partlyDrawn", { shown: DRAWN_ENTRIES })}</span>}
      </div>
    </div>
  );
}
