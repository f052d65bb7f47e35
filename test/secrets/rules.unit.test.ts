import { expect, test } from "vitest";
import {
  hideInData,
  hideInDeviceOutput,
  hideInText,
  hideInUrl,
  holdsPlaceholder,
} from "../../src/shared/secrets/index.ts";
import { hiddenAt } from "../../src/shared/secrets/placeholder.ts";
import { CONFIGS } from "./device-samples.ts";
import { ORDINARY, WITH_SECRETS } from "./text-samples.ts";

const H = "[redacted]";
const plain = (marked) => marked.replace(/[«»]/g, "");
const hidden = (marked) => marked.replace(/«[^»]*»/g, H);

test.each(Object.entries(CONFIGS))("the secrets of %s are removed, and nothing else", (_name, config) => {
  expect(hideInDeviceOutput(plain(config))).toBe(hidden(config));
  expect(hideInDeviceOutput(hidden(config))).toBe(hidden(config));
  // Pasted, with nothing to say that it is a device's, and saved by Windows.
  const pasted = (text) => `What is wrong here?\n${text}`.replaceAll("\n", "\r\n");
  expect(hideInText(pasted(plain(config)))).toBe(pasted(hidden(config)));
});

test.each(Object.entries(WITH_SECRETS))("the secrets in %s are removed, and nothing else", (_name, text) => {
  expect(hideInText(plain(text))).toBe(hidden(text));
  expect(hideInText(hidden(text))).toBe(hidden(text));
});

test.each(Object.entries(ORDINARY))("ordinary %s is left alone", (_name, text) => {
  expect(hideInText(text)).toBe(text);
});

test("data loses the values that its names and places call secret", () => {
  const marked = {
    password: "«abcd»",
    api_token: "«abcd»",
    clientSecret: "«abcd»",
    headers: { Authorization: "Bearer «abcd»" },
    snmp: { community: "«watchers»" },
    env: [
      { name: "DB_PASSWORD", value: "«abcd»" },
      { name: "DB_HOST", value: "db" },
    ],
    note: "enable secret «abcd»",
    diff: [{ field: "user.password", before: "«a»", after: "«b»" }],
    settings: {
      columns: ["option_name", "option_value"],
      rows: [
        ["smtp_password", "«Smtp-S3cret-77»"],
        ["smtp_host", "mail"],
      ],
    },
    variable: { name: "DEPLOY_PASSWORD", data: "«abcd»" },
    context: { tacacs: { key: "«abcd»" }, radius_servers: [{ host: "r1", key: "«abcd»" }] },
    event: { time: "10:00", value: 3, token: "«abcd»", secret: "«9f86d081884c7d65»" },
    table: { columns: ["host", "Password"], rows: [["r1", "«abcd»"]] },
    list: { kind: "SecretList", items: [{ metadata: { name: "db" }, data: { "any.name": "«YWJj»" } }] },
    token: { url: "https://nb.example/api/users/tokens/1/", key: `«${"a1".repeat(20)}»`, description: "CI" },
    args: ["--user", "a", "--password", "«abcd»"],
    series: { columns: ["max(password)"], values: [["«abcd»"]] },
    vault: { data: { any: "«abcd»" }, metadata: { created_time: "", destroyed: false } },
    auths: { "registry.example": { auth: "«YTpi»" } },
    kept: {
      after_token: "Ab3dEf6hIj9lMn2p",
      next: "https://x.example/a?token=Ab3dEf6hIj9lMn2p",
      listed: { url: "/tokens/1", id: "a1".repeat(20) },
      has_password: "maybe",
      key: "PROJ-1",
      old_password: "",
      next_page_token: "Ab3dEf6hIj9lMn2p",
      NextToken: "Ab3dEf6hIj9lMn2p",
      paging: { token: "Ab3dEf6hIj9lMn2p" },
      metric: { secret: "orders-db" },
      common_labels: { secret: "orders-db" },
      sample: { time: "10:00", value: 12, field: "password", secret: "orders-db" },
      alert: { alertname: "CertExpiring", secret: "web-tls-1" },
      file: { path: "docs/tokens/colours.md", sha: "a1".repeat(20) },
      license: { key: "mit" },
      volume: { secret: { secretName: "db" } },
      community: "65001:100",
      sha: "a1".repeat(20),
      config: { kind: "ConfigMap", data: { conn: "db" } },
    },
  };
  const as = (spell) => JSON.parse(spell(JSON.stringify(marked)));
  expect(hideInData(as(plain))).toEqual(as(hidden));
  expect(JSON.parse(hideInText(JSON.stringify(as(plain), null, 4)))).toEqual(as(hidden));

  const lines = { "snmp-server community a ro": null, "snmp-server community b ro": null };
  expect(Object.keys(hideInData(lines))).toEqual([1, 2].map((n) => `snmp-server community ${H} ro #${n}`));
  expect(hideInUrl("http://a/query?u=me&p=abcd&q=CREATE+USER+b+WITH+PASSWORD+'abcd'")).not.toContain("abcd");

  const patch = [{ op: "replace", path: "/data/conn", value: "YWJj" }];
  expect(hideInData(patch, "/api/v1/namespaces/shop/secrets/db")).toEqual([{ ...patch[0], value: H }]);
  expect(hideInData(patch, "/api/v1/namespaces/shop/configmaps/db")).toEqual(patch);

  const file = (text) => ({ encoding: "base64", content: Buffer.from(text).toString("base64") });
  expect(hideInData(file("site: Zürich\npassword: abcd\n"))).toEqual(file(`site: Zürich\npassword: ${H}\n`));
});

test.each([
  [{ name: "STRIPE_KEY", secret_value: "swordfish" }, ["secret_value"]],
  [{ name: "token", secret_value: "swordfish" }, ["secret_value"]],
  [{ path: "smtp/password", value: "swordfish" }, ["value"]],
  [{ name: "smtp_password", setting: "swordfish" }, ["setting"]],
  [{ setting: "smtp_password", value_text: "swordfish" }, ["value_text"]],
  [{ password_plain: "abcd", password_set_by: "pat" }, ["password_plain"]],
  [{ password_md5: "5f4d", PasswordSha1: "5f4d" }, ["password_md5", "PasswordSha1"]],
  [{ password_encrypted: "abcd", pass_hash: "abcd" }, ["password_encrypted", "pass_hash"]],
  [{ admin_password: 482913, failed_password: 4821 }, ["admin_password"]],
  [{ password: "3.14159", cost_per_token: "0.00333333333333333333" }, ["password"]],
  [{ page_name: "Forgot password", avg_value: "1.3333333333333333" }, []],
  [{ task_name: "Reset password", repeat_interval: "90 days", approval: "approved" }, []],
])("in the row %j, %j is hidden", (row, secrets) => {
  const { rows } = hideInData({ columns: Object.keys(row), rows: [Object.values(row)] });
  expect(rows).toEqual([Object.entries(row).map(([name, cell]) => (secrets.includes(name) ? H : cell))]);
});

test("a placeholder is noticed however it is encoded", () => {
  const spellings = [H, encodeURIComponent(H), btoa(H), btoa(`password: ${H}`), btoa(`key: ${H}\n`)];
  for (const value of spellings) expect(holdsPlaceholder({ body: [{ value }] }), value).toBe(true);
  expect(holdsPlaceholder({ body: "The redacted report", n: 1, none: null })).toBe(false);
});

test("the words before each placeholder say what was hidden", () => {
  expect(hiddenAt(`why?\nenable secret 9 ${H}\n{"a":1,"password":"${H}"} API_KEY=${H}`)).toEqual([
    "enable secret 9",
    "password",
    "API_KEY",
  ]);
});
