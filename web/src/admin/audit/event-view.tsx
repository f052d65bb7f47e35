import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { AuditEvent } from "../../../../src/shared/audit.ts";
import { dotted } from "../../lib/format.ts";
import { prettyJson } from "../../lib/json.ts";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { useEventTypeNames } from "./event-types.ts";

/** The payload's fields that make up an event's summary, in order. */
const SUMMARY_FIELDS = [
  "text",
  "tool",
  "decision",
  "model",
  "name",
  "email",
  "role",
  "amount",
  "status",
  "reason",
  "message",
  "method",
];

const isFailure = ({ event_type, payload }: AuditEvent): boolean =>
  event_type.endsWith("_failed") || (event_type === "tool_call" && payload.status !== "success");

function summaryOf({ event_type, agent_id, payload }: AuditEvent, source: string | null): string {
  const facts = SUMMARY_FIELDS.map((field) => payload[field]).filter((value) => typeof value !== "object");
  const names = event_type.startsWith("sample_") ? Object.values(payload).flat() : [];
  return dotted(...new Set([source, event_type === "agent_routed" && agent_id, ...facts, ...names]));
}

interface EventViewProps {
  event: AuditEvent;
  time: string;
  /** Who or what did it. */
  source: string | null;
  children?: ReactNode;
}

export function EventView({ event, time, source, children }: EventViewProps): ReactNode {
  const { t } = useTranslation("audit");
  const typeName = useEventTypeNames().get(event.event_type) ?? event.event_type;
  const { payload, ...origin } = event;
  const summary = (
    <>
      <span
        className={clsx(
          "relative mt-1.5 size-2 shrink-0 self-start rounded-full",
          isFailure(event) ? "bg-danger" : event.run_id ? "bg-accent" : "bg-muted",
        )}
      />
      <span className="ml-1 grid min-w-0 flex-1">
        <span className="flex flex-wrap items-baseline justify-between gap-x-3">
          <span className="font-medium">{typeName}</span>
          <time dateTime={event.timestamp} className="text-muted text-xs tabular-nums">
            {time}
          </time>
        </span>
        <span className="truncate text-[13px] text-muted">
          {dotted(summaryOf(event, source), payload.erased === true && t("erased"))}
        </span>
      </span>
    </>
  );
  return (
    <Disclosure summary={summary} summaryClassName="w-full px-4 py-2.5 -outline-offset-2 hover:bg-wash/50">
      <div className="flex flex-col gap-2 pr-4 pb-4 pl-9">
        {children}
        <CodeBlock
          title={t("eventNumber", { seq: event.seq })}
          language="json"
          code={prettyJson({ payload, ...origin })}
          wraps
        />
      </div>
    </Disclosure>
  );
}
