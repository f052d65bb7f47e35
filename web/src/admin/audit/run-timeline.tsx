import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { AuditEvent } from "../../../../src/shared/audit.ts";
import { dotted, formatNumber, formatTime } from "../../lib/format.ts";
import { usePersonName } from "../../lib/people.ts";
import { useList } from "../../lib/queries.ts";
import { LINK_BUTTON } from "../../ui/button.tsx";
import { LoadedList } from "../../ui/loaded.tsx";
import { Section } from "../../ui/page.tsx";
import { EventView } from "./event-view.tsx";

const sinceStart = ({ timestamp }: AuditEvent, start: string): string =>
  `+${formatNumber((Date.parse(timestamp) - Date.parse(start)) / 1000, { style: "unit", unit: "second", unitDisplay: "narrow", minimumFractionDigits: 2, maximumFractionDigits: 2 })}`;

const focus = (link: HTMLElement | null): void => link?.focus();

export function RunTimeline({ runId, backTo }: { runId: string; backTo: string }): ReactNode {
  const { t } = useTranslation("audit");
  const events = useList("/audit/events", { query: { run_id: runId } });
  const personName = usePersonName();
  const first = events.data?.[0];
  return (
    <Section
      title={t("timeline")}
      description={first && dotted(personName(first.user_id), formatTime(first.timestamp), runId)}
      action={
        <Link ref={focus} href={backTo} className={LINK_BUTTON}>
          <ArrowLeft />
          {t("allEvents")}
        </Link>
      }
    >
      <LoadedList list={events} empty={t("noEvents")}>
        {(items) => (
          <ol className="py-2">
            {items.map((event) => (
              <li
                key={event.id}
                className="relative before:absolute before:top-5 before:left-[19.5px] before:h-full before:border-line before:border-l last:before:hidden"
              >
                <EventView
                  event={event}
                  time={sinceStart(event, (first ?? event).timestamp)}
                  source={event.agent_id}
                />
              </li>
            ))}
          </ol>
        )}
      </LoadedList>
    </Section>
  );
}
