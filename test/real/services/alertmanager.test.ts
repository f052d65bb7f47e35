import { pick as only } from "es-toolkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { answer, propose } from "../../support/service.ts";
import { ALERTS, inHours, SEVERITIES, startAlertmanager } from "./alertmanager.ts";
import { AUTH, HEADERS } from "./debian.ts";
import { jsonApi } from "./json-api.ts";
import { callService, holdsToTheLaws, rowsOf, tenantOf } from "./laws.ts";
import { holdsToTheWriteLaws } from "./write-laws.ts";

let alertmanager;

beforeAll(async () => {
  alertmanager = await startAlertmanager();
});
afterAll(() => alertmanager?.dispose());

const silence = (fields) => ({
  method: "POST",
  path: "/api/v2/silences",
  body: {
    matchers: [{ name: "instance", value: "host-1" }],
    endsAt: "now+2h",
    createdBy: "ops",
    comment: "New disk",
    ...fields,
  },
});

holdsToTheLaws(() => ({
  preset: "alertmanager",
  registration: { url: alertmanager.url, auth: AUTH },
  read({ pick }) {
    const [severity, names] = [pick(SEVERITIES), pick(["DiskFull", "HighLoad", "DiskFull|HighLoad"])];
    const filter = [`severity="${severity}"`, `alertname=~"${names}"`];
    return {
      args: {
        path: pick(["/api/v2/alerts", "/alerts/groups"]),
        params: { filter },
        page_size: pick([0, -1, 10]),
      },
      keyOf: ({ instance }) => instance,
      expected: ALERTS.filter(
        ({ labels }) => labels.severity === severity && names.includes(labels.alertname),
      ).map(({ labels }) => labels.instance),
    };
  },
  writes: [
    silence(),
    { method: "POST", path: "/api/v2/alerts", body: [{ labels: { alertname: "Made up" } }] },
  ],
  state: async () => [
    await alertmanager.api.ok("GET", "/api/v2/silences"),
    (await alertmanager.api.ok("GET", "/api/v2/alerts")).length,
  ],
}));

test("a silence takes relative times, is sent as it was approved, and shows on its alert", async () => {
  const tenant = await tenantOf({ url: alertmanager.url, auth: AUTH });
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  const approval = await propose(tenant, silence());
  const endsAt = approval.proposal.diff.find(({ field }) => field === "endsAt").after;
  expect(Math.abs(Date.parse(endsAt) - Date.parse(inHours(2)))).toBeLessThan(120_000);
  expect(await answer(tenant, approval)).toMatchObject({ status: "success" });
  const [{ id }] = await alertmanager.api.ok("GET", "/api/v2/silences");

  const silences = await callService(tenant, { path: "/api/v2/silences" });
  expect(silences.complete).toBe(true);
  expect(await rowsOf(tenant, silences)).toMatchObject([
    { id, state: "active", matchers: 'instance="host-1"', endsAt, comment: "New disk" },
  ]);
  const { data } = await callService(tenant, {
    path: "/api/v2/alerts",
    params: { filter: 'instance="host-1"' },
  });
  expect(data).toEqual([
    {
      ...ALERTS[1].labels,
      annotations: ALERTS[1].annotations,
      state: "suppressed",
      silencedBy: id,
      startsAt: expect.any(String),
    },
  ]);
  expect(await callService(tenant, { path: `/silence/${id}` })).toMatchObject({
    complete: true,
    data: { id },
  });
});

let serial = 0;

holdsToTheWriteLaws(() => ({
  registration: { url: alertmanager.url, preset: "alertmanager", auth: AUTH },
  async write({ pick, between }) {
    const api = jsonApi(`${alertmanager.url}/api/v2`, HEADERS.authorization);
    const createdBy = `writer-${++serial}`;
    const fresh = () => ({
      matchers: [
        { name: "job", value: `job-${between(1, 99)}`, isRegex: pick([true, false]), isEqual: true },
      ],
      endsAt: inHours(between(3, 48)),
      comment: pick(["New disk", "Zürich 机房", `Ticket ${between(1, 99)}`]),
    });
    const live = async () =>
      (await api("GET", "/silences")).filter(
        (each) => each.createdBy === createdBy && each.status.state !== "expired",
      );
    async function state() {
      const [one, another] = await live();
      expect(another).toBeUndefined();
      const [{ name, value, isRegex }] = one?.matchers ?? [{}];
      return (
        one && {
          ...only(one, ["endsAt", "createdBy", "comment"]),
          matchers: `${name}${isRegex ? "=~" : "="}"${value}"`,
          startsAt: one.status.state === "pending" ? one.startsAt : null,
        }
      );
    }
    const body = { ...fresh(), createdBy, startsAt: inHours(pick([0, 0, 1])) };
    const kind = pick(["create", "change", "change", "expire"]);
    if (kind === "create") return { args: { method: "POST", path: "/api/v2/silences", body }, state };
    const { silenceID: id } = await api("POST", "/silences", body);
    if (kind === "expire") return { args: { method: "DELETE", path: `/api/v2/silence/${id}` }, state };
    const field = pick(["matchers", "endsAt", "comment"]);
    const changed = { ...body, id, startsAt: undefined, [field]: fresh()[field] };
    async function disturb() {
      if (field !== "comment") await api("POST", "/silences", { ...(await live())[0], comment: "Theirs" });
    }
    return { args: { method: "POST", path: "/api/v2/silences", body: changed }, state, disturb };
  },
}));
