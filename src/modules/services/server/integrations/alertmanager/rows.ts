import { omit } from "es-toolkit";
import { z } from "zod";
import type { JsonObject } from "../../../../../shared/common.ts";
import { withoutEndSlash } from "../../address.ts";
import type { List, Reply } from "../../integration.ts";
import { labelColumns } from "../../labels.ts";

const Labels = z.record(z.string(), z.string());
const Ids = z.array(z.string()).nullish();

const Alert = z.looseObject({
  labels: Labels,
  annotations: Labels.default({}),
  startsAt: z.string(),
  status: z.object({ state: z.string(), silencedBy: Ids, inhibitedBy: Ids, mutedBy: Ids }),
  receivers: z.array(z.object({ name: z.string() })).default([]),
});

const Group = z.object({ labels: Labels, receiver: z.object({ name: z.string() }), alerts: z.array(Alert) });

const Matcher = z.object({
  name: z.string(),
  value: z.string(),
  isRegex: z.boolean(),
  isEqual: z.boolean().default(true),
});

const Silence = z.looseObject({
  id: z.string(),
  status: z.object({ state: z.string() }),
  matchers: z.array(Matcher),
});

const ALERT_FIELDS = [
  "state",
  "startsAt",
  "endsAt",
  "updatedAt",
  "silencedBy",
  "inhibitedBy",
  "mutedBy",
  "receivers",
  "fingerprint",
  "generatorURL",
  "annotations",
  "group",
  "receiver",
];

/** Only in the handle. A firing alert's `endsAt` is when it would lapse, which reads as if it had been resolved. */
const ALERT_DETAILS = ["endsAt", "updatedAt", "fingerprint", "generatorURL", "receivers"];

function alertRow({
  labels,
  status,
  receivers,
  annotations,
  startsAt,
  ...rest
}: z.infer<typeof Alert>): JsonObject {
  const { alertname, ...others } = labelColumns(labels, ALERT_FIELDS);
  const { state, ...suppressors } = status;
  const by = Object.entries(suppressors).flatMap(([name, ids]) =>
    ids?.length ? [[name, ids.join(", ")]] : [],
  );
  const names = receivers.map(({ name }) => name).join(", ");
  return {
    alertname,
    state,
    startsAt,
    ...others,
    annotations,
    ...Object.fromEntries(by),
    receivers: names,
    ...rest,
  };
}

const alertList = (items: JsonObject[]): List => ({
  columns: ["alertname", "state", "startsAt"],
  items,
  shown: items.map((alert) => omit(alert, ALERT_DETAILS)),
});

function matcherText({ name, value, isRegex, isEqual }: z.infer<typeof Matcher>): string {
  const operator = isRegex ? (isEqual ? "=~" : "!~") : isEqual ? "=" : "!=";
  return name + operator + JSON.stringify(value);
}

export const matchersInWords = (matchers: unknown): string =>
  (z.array(Matcher).safeParse(matchers).data ?? []).map(matcherText).join(", ");

function silenceList(silences: z.infer<typeof Silence>[]): List {
  const items = silences.map(({ id, status, matchers, ...rest }) => ({
    id,
    state: status.state,
    matchers: matchersInWords(matchers),
    ...rest,
  }));
  return {
    columns: ["id", "state", "matchers", "startsAt", "endsAt", "createdBy", "comment"],
    items,
    shown: items,
  };
}

const groupedAlerts = ({ labels, receiver, alerts }: z.infer<typeof Group>): JsonObject[] =>
  alerts.map((alert) => ({ ...alertRow(alert), group: labels, receiver: receiver.name }));

const LISTS = new Map<string, z.ZodType<List>>([
  ["/api/v2/alerts", z.array(Alert).transform((alerts) => alertList(alerts.map(alertRow)))],
  ["/api/v2/alerts/groups", z.array(Group).transform((groups) => alertList(groups.flatMap(groupedAlerts)))],
  ["/api/v2/silences", z.array(Silence).transform(silenceList)],
]);

export const rows = ({ path, content }: Reply): List | undefined =>
  LISTS.get(withoutEndSlash(path))?.safeParse(content).data;
