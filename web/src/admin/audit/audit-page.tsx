import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useRoute, useSearchParams } from "wouter";
import { useAgents } from "../../lib/agents.ts";
import { api } from "../../lib/api.ts";
import { formatTime } from "../../lib/format.ts";
import { usePersonName, useTeammates } from "../../lib/people.ts";
import { type Days, PERIODS, periodQuery } from "../../lib/period.ts";
import { useList } from "../../lib/queries.ts";
import { Button, LINK_BUTTON } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/errors.tsx";
import { CheckField, SelectField } from "../../ui/fields.tsx";
import { LoadedList } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { PeriodFields } from "../../ui/period-fields.tsx";
import { useEventTypeNames } from "./event-types.ts";
import { EventView } from "./event-view.tsx";
import { RunTimeline } from "./run-timeline.tsx";

const PATH = "/settings/audit";
const EVENTS_AT_A_TIME = 50;

function Integrity(): ReactNode {
  const { t } = useTranslation("audit");
  const verify = useMutation({ mutationFn: () => api.request("GET", "/audit/verify") });
  const { data, error } = verify;
  const problem = data?.problem;
  return (
    <Section title={t("integrity")}>
      <div>
        <SectionRow label={t("chain")} detail={t("chainText")}>
          <Button busy={verify.isPending} onClick={() => verify.mutate()}>
            {t("verify")}
          </Button>
        </SectionRow>
        <div className="px-4 pb-4 empty:hidden">
          {error && <ErrorNotice error={error} />}
          {problem && <Notice isError>{t(`problem_${problem.kind}`, { seq: problem.seq })}</Notice>}
          {data?.ok && <Notice>{t("intact", { count: data.events })}</Notice>}
        </div>
      </div>
    </Section>
  );
}

function Events({ days, onDays }: { days: Days; onDays(days: Days): void }): ReactNode {
  const { t } = useTranslation("audit");
  // The filters are in the address, so they outlast a look at a run and can be passed on.
  const [search, setSearch] = useSearchParams();
  const filters = Object.fromEntries(search);
  const events = useList("/audit/events", {
    query: {
      ...filters,
      ...periodQuery(days),
      limit: EVENTS_AT_A_TIME,
    },
  });
  const personName = usePersonName();
  const members = useTeammates() ?? [];
  const typeNames = useEventTypeNames();
  const agents = useAgents();

  function setFilter(name: string, value: string): void {
    setSearch(
      Object.entries({ ...filters, [name]: value }).filter(([, kept]) => kept),
      { replace: true },
    );
  }

  const select = (
    name: "event_type" | "user_id" | "agent_id",
    options: { value: string; label: string }[],
  ): ReactNode => (
    <SelectField
      label={t(`filter_${name}`)}
      value={filters[name] ?? ""}
      onChange={({ target }) => setFilter(name, target.value)}
      options={[{ value: "", label: t("any") }, ...options]}
    />
  );

  return (
    <Section title={t("events")} description={t("eventsText")}>
      <div className="grid grid-cols-2 gap-3 p-4 sm:grid-cols-4">
        {select(
          "event_type",
          [...typeNames].map(([value, label]) => ({ value, label })),
        )}
        {select(
          "user_id",
          members.map(({ user_id }) => ({ value: user_id, label: personName(user_id) })),
        )}
        {select(
          "agent_id",
          agents.map(({ id, name }) => ({ value: id, label: name })),
        )}
        <PeriodFields days={days} onChange={onDays} />
        <div className="col-span-full">
          <CheckField
            label={t("onlyFailures")}
            checked={"failed" in filters}
            onChange={({ target }) => setFilter("failed", target.checked ? "true" : "")}
          />
        </div>
      </div>
      <LoadedList list={events} empty={t("noEvents")}>
        {(items) => (
          <ul className="divide-y">
            {items.map((event) => (
              <li key={event.id}>
                <EventView
                  event={event}
                  time={formatTime(event.timestamp)}
                  source={personName(event.user_id)}
                >
                  {event.run_id && (
                    <Link
                      href={`${PATH}/${event.run_id}?${search}`}
                      className={clsx(LINK_BUTTON, "self-start")}
                    >
                      {t("showRun")}
                    </Link>
                  )}
                </EventView>
              </li>
            ))}
          </ul>
        )}
      </LoadedList>
    </Section>
  );
}

export default function AuditPage(): ReactNode {
  const [isRun, params] = useRoute(`${PATH}/:runId`);
  const [search] = useSearchParams();
  const [days, setDays] = useState(PERIODS.month);
  if (isRun) return <RunTimeline runId={params.runId} backTo={`${PATH}?${search}`} />;
  return (
    <>
      <Integrity />
      <Events days={days} onDays={setDays} />
    </>
  );
}
