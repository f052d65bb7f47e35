import { ChevronDown, Clock, CornerUpLeft, ZoomOut } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { useHistoryState } from "wouter/use-browser-location";
import type { TimeRange } from "../../../src/modules/boards/contract/boards.ts";
import { durationMs, spanOf, within } from "../../../src/modules/boards/contract/time-range.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Field } from "../ui/fields.tsx";
import { viewerZone } from "./builtin/time/viewer-zone.ts";
import { clockAt, whenClockShows } from "./builtin/time/zone.ts";
import { CONTROL_FRAME } from "./filter-bar.tsx";
import { rangeBetween, setRange } from "./view.ts";
import { durationOf, rangeText } from "./view-text.ts";

const PRESETS = ["5m", "15m", "30m", "1h", "3h", "6h", "12h", "24h", "2d", "7d", "30d", "90d", "180d", "1y"];

interface RangeProps {
  range: TimeRange;
  /** A link's own range, which its visitor cannot leave. */
  bounds?: TimeRange;
}

/** As a `datetime-local` field takes it, in the viewer's zone. */
const localText = (at: number): string => new Date(clockAt(at, viewerZone())).toISOString().slice(0, 19);

function parseLocal(text: string): number {
  const clock = Date.parse(`${text}Z`);
  return Number.isNaN(clock) ? clock : whenClockShows(clock, viewerZone());
}

/** Twice as long, about its middle, and not into the future. */
function wider(range: TimeRange): TimeRange | undefined {
  const { from, to } = spanOf(range);
  if (typeof range === "string") {
    const doubled = durationOf((2 * (to - from)) / 1000);
    return durationMs(doubled) ? doubled : undefined;
  }
  const end = Math.max(to, Math.min(to + (to - from) / 2, Date.now()));
  const wholeEnd = Math.ceil(end / 1000) * 1000;
  return rangeBetween(wholeEnd - 2 * (to - from), wholeEnd);
}

function Choices({ range, bounds, onChoose }: RangeProps & { onChoose(range: TimeRange): void }): ReactNode {
  const { t } = useTranslation("time");
  const [problem, setProblem] = useState<"badDuration" | "badSpan">();
  const shown = spanOf(range);
  const fits = (preset: string): boolean =>
    !bounds || (typeof bounds === "string" && Number(durationMs(preset)) < Number(durationMs(bounds)));
  const presets = [...PRESETS.filter(fits), ...(bounds ? [bounds] : [])];

  const onSubmit =
    (read: (field: (name: string) => string) => TimeRange | undefined, otherwise: typeof problem) =>
    (event: SubmitEvent<HTMLFormElement>): void => {
      event.preventDefault();
      const fields = new FormData(event.currentTarget);
      const chosen = read((name) => String(fields.get(name)));
      if (chosen) onChoose(chosen);
      else setProblem(otherwise);
    };
  const typedDuration = onSubmit((field) => {
    const text = field("duration")
      .replace(/\s/g, "")
      .replace(/^now-/, "")
      .replace(/[SHDWY]/g, (unit) => unit.toLowerCase());
    return durationMs(text) ? text : undefined;
  }, "badDuration");
  const typedSpan = onSubmit(
    (field) => rangeBetween(parseLocal(field("from")), parseLocal(field("to"))),
    "badSpan",
  );
  const complaint = (about: typeof problem): ReactNode =>
    about &&
    problem === about && (
      <p role="alert" className="col-span-full text-danger text-xs">
        {t(about)}
      </p>
    );

  return (
    <>
      <div className="grid grid-cols-2">
        {presets.map((preset) => (
          <button
            key={JSON.stringify(preset)}
            type="button"
            aria-pressed={JSON.stringify(preset) === JSON.stringify(range)}
            className="rounded-lg px-2 py-1.5 text-left only:col-span-full hover:bg-wash aria-pressed:font-medium aria-pressed:text-accent"
            onClick={() => onChoose(preset)}
          >
            {rangeText(preset)}
          </button>
        ))}
      </div>
      <form className="grid grid-cols-[1fr_auto] items-end gap-2 border-t p-2" onSubmit={typedDuration}>
        <Field
          label={t("duration")}
          name="duration"
          placeholder="45m, 36h, 2w"
          autoCapitalize="none"
          autoComplete="off"
          required
        />
        <Button type="submit">{t("show")}</Button>
        {complaint("badDuration")}
      </form>
      <form className="grid gap-2 border-t p-2" onSubmit={typedSpan}>
        {(["from", "to"] as const).map((end) => (
          <Field
            key={end}
            label={t(end)}
            name={end}
            type="datetime-local"
            step={1}
            max="9998-12-31T23:59:59"
            defaultValue={localText(shown[end])}
            required
          />
        ))}
        {complaint("badSpan")}
        <div className="flex items-center justify-between gap-2">
          <span className="truncate text-muted text-xs">{viewerZone()}</span>
          <Button type="submit">{t("apply")}</Button>
        </div>
      </form>
    </>
  );
}

export function RangePicker({ range: asked, bounds }: RangeProps): ReactNode {
  const { t } = useTranslation("time");
  const [isOpen, setOpen] = useState(false);
  const isZoom = useHistoryState<{ isZoom?: boolean } | null>()?.isZoom;
  const allowed = (wanted: TimeRange): TimeRange => (bounds ? within(bounds, wanted) : wanted);
  const range = allowed(asked);
  const doubled = range === bounds ? undefined : wider(range);

  function choose(chosen: TimeRange): void {
    setRange(allowed(chosen));
    setOpen(false);
  }

  return (
    <div className={`${CONTROL_FRAME} min-w-0 gap-0!`}>
      <Popover.Root open={isOpen} onOpenChange={setOpen}>
        <Popover.Trigger
          aria-label={t("rangeIs", { range: rangeText(range) })}
          className="flex h-full min-w-0 items-center gap-1.5 rounded-lg px-2 hover:bg-wash"
        >
          <Clock className="size-3.5" />
          <span className="truncate font-medium text-ink">{rangeText(range)}</span>
          <ChevronDown className="size-3.5" />
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            aria-label={t("range")}
            align="end"
            sideOffset={6}
            collisionPadding={8}
            className="popup grid max-h-(--radix-popover-content-available-height) w-80 max-w-[calc(100vw-1rem)] gap-1 overflow-y-auto text-[13px]"
          >
            <Choices range={range} bounds={bounds} onChoose={choose} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      {isZoom && (
        <IconButton
          icon={CornerUpLeft}
          label={t("undoZoom")}
          className="size-7.5!"
          onClick={() => history.back()}
        />
      )}
      <IconButton
        icon={ZoomOut}
        label={t("widen")}
        className="size-7.5!"
        disabled={!doubled}
        onClick={() => doubled && choose(doubled)}
      />
    </div>
  );
}
