import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import type { ChangeQuery } from "../../../../src/modules/services/contract/change-routes.ts";
import { usePersonName, useTeammates } from "../../lib/people.ts";
import { DAY_MS, dayOf } from "../../lib/period.ts";
import { useDebounced } from "../../lib/use-debounced.ts";
import { Button } from "../../ui/button.tsx";
import { Field, SearchField, SelectField } from "../../ui/fields.tsx";
import { useServices } from "../queries.ts";

// The filters are in the address, so they outlast a reload and can be passed on.

const STATUSES = ["applied", "unverified", "failed", "unknown", "undone"] as const;
const SEARCH_CHARS = 200;

/** A year that is half typed reads as 0002. */
const isDay = (text: string | null): text is string =>
  /^2\d{3}-\d\d-\d\d$/.test(text ?? "") && !Number.isNaN(Date.parse(text ?? ""));

export function useChangeFilters(): Omit<ChangeQuery, "limit"> {
  const [search] = useSearchParams();
  const [from, to] = [search.get("from"), search.get("to")];
  return {
    q: useDebounced(search.get("q")?.trim() || undefined),
    service: search.get("service") || undefined,
    status: STATUSES.find((status) => status === search.get("status")),
    requested_by: search.get("requested_by") || undefined,
    since: isDay(from) ? from : undefined,
    until: isDay(to) ? dayOf(Date.parse(to) + DAY_MS) : undefined,
  };
}

export function ChangeFilters(): ReactNode {
  const { t } = useTranslation(["writes", "common"]);
  const [search, setSearch] = useSearchParams();
  const [timesCleared, setTimesCleared] = useState(0);
  const nameOf = usePersonName();
  const people = useTeammates() ?? [];
  const registered = useServices().data?.map(({ name }) => name) ?? [];
  // A service that was removed still has its changes.
  const services = new Set([...registered, ...search.getAll("service")]);

  function set(name: string, value: string): void {
    const all = Object.entries({ ...Object.fromEntries(search), [name]: value });
    setSearch(
      all.filter(([, kept]) => kept),
      { replace: true },
    );
  }

  function clear(): void {
    setSearch([], { replace: true });
    setTimesCleared(timesCleared + 1);
  }

  const select = (
    name: "service" | "status" | "requested_by",
    options: { value: string; label: string }[],
  ): ReactNode => (
    <SelectField
      label={t(`filter_${name}`)}
      value={search.get(name) ?? ""}
      onChange={({ target }) => set(name, target.value)}
      options={[{ value: "", label: t("any") }, ...options]}
    />
  );

  const day = (end: "from" | "to"): ReactNode => (
    <Field
      key={`${end}${timesCleared}`}
      label={t(`common:${end}`)}
      type="date"
      defaultValue={search.get(end) ?? ""}
      onChange={({ target }) => set(end, isDay(target.value) ? target.value : "")}
      className="field h-9.5 min-w-0 px-2"
    />
  );

  return (
    <search className="grid grid-cols-2 gap-3 p-4 lg:grid-cols-5">
      <div className="col-span-full flex gap-2">
        <SearchField
          label={t("search")}
          className="flex-1"
          maxLength={SEARCH_CHARS}
          value={search.get("q") ?? ""}
          onChange={({ target }) => set("q", target.value)}
        />
        <Button disabled={search.size === 0} onClick={clear}>
          {t("clearFilters")}
        </Button>
      </div>
      {select(
        "service",
        [...services].map((name) => ({ value: name, label: name })),
      )}
      {select(
        "status",
        STATUSES.map((value) => ({ value, label: t(`status_${value}`) })),
      )}
      <div className="max-lg:col-span-full">
        {select(
          "requested_by",
          people.map(({ user_id }) => ({ value: user_id, label: nameOf(user_id) })),
        )}
      </div>
      {day("from")}
      {day("to")}
    </search>
  );
}
