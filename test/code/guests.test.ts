// What the guests have beside their languages, and what they say of all that they lack.

import { beforeAll, expect, test } from "vitest";
import { newTenant, withApproval } from "../support/tenant.ts";
import { execute, useTool } from "./support.ts";

let tenant;
beforeAll(async () => {
  tenant = await newTenant();
});

const ZONES = "from datetime import *\nfrom zoneinfo import *\n";

test("zoneinfo knows the past, the far future and repeated hours", async () => {
  const moments = [
    ["Asia/Shanghai", "2026-07-01T00:00", "08:00+08:00 CST 0:00:00"],
    ["Asia/Shanghai", "1988-07-01T00:00", "09:00+09:00 CDT 1:00:00"],
    ["US/Eastern", "2050-03-13T06:59", "01:59-05:00 EST 0:00:00"],
    ["US/Eastern", "2050-03-13T07:00", "03:00-04:00 EDT 1:00:00"],
    ["Europe/Berlin", "2026-10-25T00:30", "02:30+02:00 CEST 1:00:00"],
    ["Europe/Berlin", "2026-10-25T01:30", "02:30+01:00 CET 0:00:00"],
    ["Australia/Lord_Howe", "2600-01-01T00:00", "11:00+11:00 +11 0:30:00"],
    ["Etc/GMT+5", "2026-01-01T12:00", "07:00-05:00 -05 0:00:00"],
    ["UTC", "2026-01-01T12:00", "12:00+00:00 UTC 0:00:00"],
  ];
  const code = `${ZONES}for key, time, _ in ${JSON.stringify(moments)}:
  t = datetime.fromisoformat(time + "Z").astimezone(ZoneInfo(key))
  print(t.isoformat(timespec="minutes")[11:], t.tzname(), t.dst())`;
  expect((await execute(tenant, "python", code)).stdout).toBe(moments.map((row) => `${row[2]}\n`).join(""));
});

test("every zone that is listed opens", async () => {
  const code = `${ZONES}print(len([datetime.now(ZoneInfo(key)) for key in available_timezones()]))`;
  expect(Number((await execute(tenant, "python", code)).stdout)).toBeGreaterThan(590);
});

const MANIFEST =
  "printf 'base: &b {ports: [80, 443]}\\nweb: {<<: *b, name: 路由器}\\n' > /tmp/f.yaml; cd /tmp;";

test.each([
  ["yq .web.name f.yaml", "路由器\n"],
  ["cat f.yaml | yq e '.web.ports' -", "- 80\n- 443\n"],
  ["yq -o=json -I0 .web < f.yaml | jq -r .name", "路由器\n"],
  ["yq -i --arg v x '{a: $v}' f.yaml; cat f.yaml", "a: x\n"],
  ["printf 'a: 1\\n---\\na: 2\\n' | yq", "a: 1\n---\na: 2\n"],
  ["yq -e .nothing f.yaml || echo no", "null\nno\n"],
  ["echo 'a: [' > g; yq -i . g 2>/dev/null || cat g", "a: [\n"],
])("%s", async (code, stdout) => {
  expect(await execute(tenant, "shell", MANIFEST + code)).toMatchObject({ status: "success", stdout });
});

test.each([
  ["python", `${ZONES}ZoneInfo("Asia/Shangai")`, /ZoneInfoNotFoundError.*Did you mean Asia\/Shanghai/],
  ["python", `${ZONES}ZoneInfo("Mars/Olympus")`, /available_timezones/],
  ["python", "import pytz", /Use zoneinfo/],
  ["python", "import numpy", /standard library only.*An admin can add pure-Python.*none that needs native/],
  ["python", "import requests", /no network/],
  ["python", "import ctypes", /not in the sandbox/],
  ["python", "import asyncio; asyncio.run(asyncio.sleep(0))", /no event loop/],
  ["python", "import threading; threading.Thread().start()", /no threads/],
  ["python", 'import subprocess; subprocess.run(["pip", "list"])', /cannot start programs.*An admin/],
  ["javascript", 'require("lodash")', /has only fs/],
  ["shell", "pip list", /An admin can add/],
  ["shell", "python3 -V", /language "python"/],
  ["shell", "tar tf a", /tarfile/],
  ["shell", "xan", /only text tools/],
  ["shell", "kubectl version", /no network/],
  ["shell", "f() { f; }; f", /nested too deeply/],
  ["shell", "yq 'strenv(A)' <<< 1", /jq's language/],
])("%s's %j advises what can be done", async (language, code, advice) => {
  const args = { language, code };
  const { reason, stderr } = await useTool(tenant, "execute_in_sandbox", args, withApproval("auto"));
  expect(reason).toMatch(advice);
  expect(reason + stderr).not.toMatch(/pyodide|micropip|pip install|Node\.js|browser|executionLimits/i);
});
