import { clsx } from "clsx";
import { clamp } from "es-toolkit";
import { Minus, Plus, Scan } from "lucide-react";
import { type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { isUnknownDevice } from "../../../../../src/modules/network/contract/topology.ts";
import { IconButton } from "../../../ui/button.tsx";
import { ScrollArea } from "../../../ui/scroll-area.tsx";
import type { Box } from "./boxes.ts";
import { layOutMap } from "./layout.ts";
import { Legend } from "./legend.tsx";
import { CableShape, DeviceShape, type Look } from "./shapes.tsx";
import { type Cable, nearest } from "./tiers.ts";
import { heightOf, ROW } from "./vertical.ts";

/** The most cables in one map. More could not be followed. */
const CABLES_DRAWN = 600;
const CABLES_READ_ALOUD = 12;

/** A map that would have to be smaller than this to fit scrolls instead. */
const READABLE_SCALE = 0.8;
const ZOOM_STEP = 1.3;
const WIDE = 540;

export interface NetworkMapProps {
  title: string;
  cables: Cable[];
  /** The space available. The map may be less tall. */
  size: { width: number; height: number };
  /** The devices with each look, and what the legend calls it. The first that names a device counts. */
  marks: { look: Look; label: string; devices: string[] }[];
  /** What the legend calls the cables that are marked. */
  pathLabel?: string;
  className?: string;
}

/** Where to scroll so that a span is in the middle of the view, or its start is in view if it is too long. */
const scrollFor = (start: number, length: number, view: number): number =>
  Math.min(start - ROW, start + (length - view) / 2);

export function NetworkMap({
  title,
  cables: all,
  size,
  marks,
  pathLabel,
  className,
}: NetworkMapProps): ReactNode {
  const { t } = useTranslation("boards");
  const [zoom, setZoom] = useState<number>();
  const [picked, setPicked] = useState<string>();
  const view = useRef<HTMLDivElement>(null);
  const wanted = marks.find(({ look, devices }) => look !== "unlisted" && devices.length > 0)?.devices[0];
  const isWide = size.width >= WIDE;
  const { centre, cables } = useMemo(
    () =>
      all.length > CABLES_DRAWN ? nearest(all, wanted, CABLES_DRAWN) : { centre: undefined, cables: all },
    [all, wanted],
  );
  const { boxes, wires, width, height } = useMemo(() => layOutMap(cables, isWide), [cables, isWide]);

  const whole = Math.min(1, size.width / width, size.height / height);
  const scale = zoom ?? (whole >= READABLE_SCALE ? whole : clamp(size.width / width, READABLE_SCALE, 1));
  const looks = new Map(
    marks.toReversed().flatMap(({ look, devices }) => devices.map((name) => [name, look])),
  );
  const lookOf = ({ name }: Box): Look => looks.get(name) ?? (isUnknownDevice(name) ? "unknown" : "plain");
  const focus = boxes.find(({ name }) => name === picked);
  const isOfFocus = ({ device, peer }: Cable): boolean => device === picked || peer === picked;
  const nearFocus = new Set(cables.filter(isOfFocus).flatMap(({ device, peer }) => [device, peer]));

  const anchor = focus ?? boxes.find(({ name }) => name === wanted) ?? boxes.find(({ tier }) => tier === 0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a click on a device must not move the map
  useLayoutEffect(() => {
    if (!view.current || !anchor) return;
    const { clientWidth, clientHeight } = view.current;
    view.current.scrollTo(
      scrollFor(anchor.x * scale, anchor.width * scale, clientWidth),
      scrollFor(anchor.y * scale, heightOf(anchor) * scale, clientHeight),
    );
  }, [boxes, wanted, scale]);

  function pick({ target }: MouseEvent): void {
    const name = (target as Element).closest<SVGElement>("[data-device]")?.dataset.device;
    setPicked(name === picked ? undefined : name);
  }

  const worstFirst = cables.toSorted((a, b) => String(a.state).localeCompare(String(b.state)));
  const spoken = worstFirst.slice(0, CABLES_READ_ALOUD).map(({ note }) => note);
  const used = new Set(boxes.map(lookOf));
  const named = marks
    .filter(({ look }) => used.has(look))
    .map(({ look, label }): [Look, string] => [look, label]);
  return (
    <div className={clsx("flex min-h-0 flex-col", className)}>
      <ScrollArea ref={view} className="flex min-h-0 flex-auto">
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: a click only fades the rest, and hides nothing from the keyboard */}
        <svg
          data-painted
          role="img"
          aria-label={`${title}: ${spoken.join("; ")}`}
          viewBox={`0 0 ${width} ${height}`}
          width={Math.floor(width * scale)}
          height={Math.floor(height * scale)}
          onClick={pick}
          className="m-auto in-data-picture:max-h-full in-data-picture:max-w-full shrink-0"
        >
          {wires
            .toSorted((a, b) => Number(b.cable.state === "up") - Number(a.cable.state === "up"))
            .map((wire) => (
              <CableShape key={wire.path} {...wire} isFaded={focus && !isOfFocus(wire.cable)} />
            ))}
          {boxes.map((box) => (
            <DeviceShape
              key={box.name}
              box={box}
              look={lookOf(box)}
              isFaded={focus && !nearFocus.has(box.name)}
            />
          ))}
        </svg>
      </ScrollArea>
      <div className="flex items-center gap-2 border-t py-1.5 pr-1 pl-4">
        <div className="min-w-0 flex-1">
          <Legend
            cables={all}
            looks={used.has("unknown") ? [...named, ["unknown", t("unknownDevice")]] : named}
            pathLabel={pathLabel}
          />
          {centre && (
            <p className="mt-1 text-caution text-xs">
              {t("nearestLinks", { shown: cables.length, all: all.length, device: centre })}
            </p>
          )}
        </div>
        <div className="flex in-data-picture:hidden shrink-0">
          <IconButton
            icon={Minus}
            label={t("mapSmaller")}
            onClick={() => setZoom(Math.max(Math.min(whole, 0.5), scale / ZOOM_STEP))}
          />
          <IconButton
            icon={Plus}
            label={t("mapLarger")}
            onClick={() => setZoom(Math.min(2, scale * ZOOM_STEP))}
          />
          <IconButton
            icon={Scan}
            label={t("mapWhole")}
            onClick={() => setZoom(zoom === whole ? undefined : whole)}
          />
        </div>
      </div>
    </div>
  );
}
