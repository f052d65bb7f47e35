// Real packages from PyPI, added as an admin would.

import moment from "moment-timezone";
import { beforeAll, expect, test } from "vitest";
import { failure, newOwner } from "../../cli/support.ts";
import { execute } from "../../code/support.ts";
import { packagesOf } from "../../code/wheels.ts";

const { PIP_INDEX_URL, NODE_EXTRA_CA_CERTS } = process.env;
const addAs = (user, ...names) =>
  user.run(["python", "add", ...names], { env: { PIP_INDEX_URL, NODE_EXTRA_CA_CERTS } });

let owner;
beforeAll(async () => {
  owner = await newOwner();
  expect(await addAs(owner, "jinja2", "netaddr", "pyyaml")).toMatchObject({ code: 0 });
});

test("jinja2, netaddr and pyyaml do real work", async () => {
  const code = `import jinja2, netaddr, yaml, importlib.metadata
site = yaml.safe_load("{name: <hq>, net: 10.0.0.0/30}")
print(jinja2.Template("{{ name | e }} {{ hosts | join(',') }}").render(hosts=netaddr.IPNetwork(site["net"]).iter_hosts(), **site))
print(netaddr.EUI("00-1B-77-49-54-FD").oui.registration().org)
print(importlib.metadata.version("PyYAML") == yaml.__version__, yaml.__with_libyaml__)`;
  expect(await execute(owner.tenant, "python", code)).toMatchObject({
    stdout: "&lt;hq&gt; 10.0.0.1,10.0.0.2\nIntel Corporate\nTrue False\n",
  });
});

test.each(["numpy", "pandas", "lxml", "pydantic"])("%s is refused for native code", async (name) => {
  const before = await packagesOf(owner.tenant);
  expect(await addAs(owner, "tabulate", name)).toMatchObject(failure(1, "native code"));
  expect(await packagesOf(owner.tenant)).toEqual(before);
});

test("every built-in zone agrees with the same release of PyPI's tzdata", async () => {
  const [, year, letter] = /(\d+)(\w)/.exec(moment.tz.dataVersion);
  const user = await newOwner();
  expect(await addAs(user, `tzdata==${year}.${letter.charCodeAt(0) - 96}`)).toMatchObject({ code: 0 });
  const code = `import os, tzdata, zoneinfo
from datetime import datetime
assert tzdata.IANA_VERSION == "${moment.tz.dataVersion}"
times = [datetime(y, m, 28).timestamp() for y in (1950, 1985, 2010, 2026, 2040, 2600) for m in (1, 3, 7, 10)]
seen = lambda zone: [datetime.fromtimestamp(t, zone).strftime("%z %Z") for t in times]
theirs = lambda key: zoneinfo.ZoneInfo.from_file(open(f"{os.path.dirname(tzdata.__file__)}/zoneinfo/{key}", "rb"))
print(sorted(key for key in zoneinfo.available_timezones() - {"Factory"} if seen(zoneinfo.ZoneInfo(key)) != seen(theirs(key))))`;
  expect(await execute(user.tenant, "python", code)).toMatchObject({ stdout: "[]\n" });
});
