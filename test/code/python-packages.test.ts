import { strFromU8, unzipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { script } from "../support/scripted-model.ts";
import { modelRequests, newMember, newTenant } from "../support/tenant.ts";
import { execute } from "./support.ts";
import { add, ELF, packagesOf, upload, wheel } from "./wheels.ts";

const python = (tenant, code, more) => execute(tenant, "python", code, more);
const printed = (stdout) => ({ status: "success", stdout: `${stdout}\n` });
const failed = (reason) => ({ status: "error", reason: expect.stringMatching(reason) });

const MOUNTED =
  'import os; print(sorted(n for n in os.listdir("/lib/python3.14/site-packages") if "-" not in n))';
const LINUX = "cp314-cp314-manylinux2014_x86_64";
const SPEEDUP = "fast/_c.cpython-314-x86_64-linux-gnu.so";

const APP = wheel("My_App-1.0", {
  requires: ["lib>=1"],
  files: {
    "app/__init__.py": "def late():\n  import lib\n  return lib.VERSION",
    "app/data/名.txt": "路由器",
    "My_App-1.0.data/purelib/app/moved.py": "X = 7",
    "My_App-1.0.data/scripts/app": "#!python",
  },
});
const LIB = wheel("lib-1.0");

async function toolOf(tenant) {
  const question = script("Done.");
  await tenant.turn(question);
  const [{ body, ...request }] = await modelRequests(question);
  return (body ?? request).tools.find((tool) => tool.function.name === "execute_in_sandbox").function;
}

describe("a team's packages", () => {
  let tenant;
  beforeAll(async () => {
    tenant = await newTenant();
    const shared = (name) =>
      wheel(`ns_${name}-1`, { files: { [`ns/${name}/__init__.py`]: "", "ns/py.typed": "" } });
    const greedy = { "spin.py": "while True: pass", "hog.py": "a = bytearray(200 << 20)" };
    await add(tenant, APP, LIB, wheel("other-2.0"), wheel("third-3.0"), shared("a"), shared("b"));
    await add(tenant, wheel("greedy-1", { files: greedy }));
  });

  test("are listed with their hashes, and audited", async () => {
    const { items } = await tenant.ok("GET", "/python/packages");
    const app = { name: "my-app", version: "1.0", sha256: APP.sha256 };
    expect(items).toContainEqual(expect.objectContaining({ ...app, modules: ["app"], needs: ["lib"] }));
    expect(items[0]).toMatchObject({ name: "greedy", warning: expect.stringContaining("MemoryError") });
    const events = (await tenant.audit({})).filter(
      ({ event_type }) => event_type === "python_packages_changed",
    );
    expect(events.flatMap(({ payload }) => payload.added)).toContainEqual(app);
  });

  test("are named in the tool's description, for their team alone", async () => {
    const [ours, theirs] = [await toolOf(tenant), await toolOf(await newTenant())];
    expect(ours.description).toContain("lib, my-app (import app)");
    expect(theirs.description).toContain("standard library only");
    expect(Object.keys(theirs.parameters.properties)).toEqual(["code", "language", "inputs"]);
    expect(await python(await newTenant(), "import app")).toMatchObject(failed(/standard library only/));
  });

  test.each([
    ["import app.moved; print(app.late(), app.moved.X)", "1.0 7"],
    ['import importlib.resources as r; print(r.files("app").joinpath("data/名.txt").read_text())', "路由器"],
    ['import app, os; print(open(os.path.dirname(app.__file__) + "/data/名.txt").read())', "路由器"],
    ['import importlib.metadata as m; print(m.version("my.app"), len(list(m.distributions())))', "1.0 7"],
    ['print("once", *(__import__(n).VERSION for n in ("other", "third", "lib")))', "once 2.0 3.0 1.0"],
    ['try: __import__("other"); print("found")\nexcept BaseException: print("missed")', "found"],
    ["import ns.a, ns.b; print(1)", "1"],
    ["import lib, os; print(os.path.exists(lib.__cached__))", "True"],
  ])("work in %s", async (code, stdout) => {
    expect(await python(tenant, code)).toMatchObject(printed(stdout));
  });

  test("are found by a helper module that is an input", async () => {
    const { id } = await tenant.ok("POST", "/files?name=helper.py", "from other import VERSION");
    expect(await python(tenant, "import helper; print(helper.VERSION)", { inputs: [id] })).toMatchObject({
      ...printed("2.0"),
      files: [],
    });
  });

  test.each([
    ["# import app", "[]"],
    ["try: import nothing\nexcept ImportError: pass", "[]"],
    ["import json, app", "['app', 'lib']"],
    ['__import__("other")', "['other']"],
  ])("are sent only as needed to %j", async (code, mounted) => {
    expect(await python(tenant, `${code}\n${MOUNTED}`)).toMatchObject(printed(mounted));
  });

  test("are held to the limits", async () => {
    expect(await python(tenant, "import hog")).toMatchObject(failed(/64 MB/));
    expect(await python(tenant, "import spin")).toMatchObject(failed(/10 s of work/));
  });

  test("cannot be changed for a later run", async () => {
    const code =
      'import lib, os\nos.chmod(lib.__cached__, 0o666)\nopen(lib.__cached__, "w").write("x")\nprint(1)';
    expect(await python(tenant, code)).toMatchObject(printed(1));
    expect(await python(tenant, "import lib; print(lib.VERSION)")).toMatchObject(printed("1.0"));
  });

  test("are named when a module is missing", async () => {
    expect(await python(tenant, "import pandas")).toMatchObject(failed(/lib, app.*An admin can add pure/));
  });

  test("are used and listed by a member, who cannot change them", async () => {
    const member = await newMember(tenant);
    expect(await packagesOf(member)).toContain("lib 1.0");
    expect(await python(member, "import lib; print(1)")).toMatchObject(printed(1));
    expect((await upload(member, wheel("mine-1"))).status).toBe(403);
    expect((await member.request("DELETE", "/python/packages/other")).status).toBe(403);
  });
});

describe("a refusal says why, and adds none of the wheels", () => {
  let tenant;
  beforeAll(async () => {
    tenant = await newTenant();
    await add(tenant, LIB);
  });

  const withFiles = (files, tag) => wheel("bad-1", { files, tag });
  const tampered = (tamper) => wheel("bad-1", { tamper });
  const native = (source, tag = LINUX) => withFiles({ "fast/__init__.py": source, [SPEEDUP]: ELF }, tag);

  test.each([
    ["needed native code", native("import fast._c"), /native code \(fast\/_c.*importing it fails/],
    [
      "native code with no sign of a fallback",
      native(""),
      /native code.*no pure-Python fallback for fast._c/,
    ],
    ["native code under a pure tag", native("", "py3-none-any"), /native code/],
    ["a program under another name", withFiles({ "bad/tool.txt": ELF }), /native code \(bad\/tool.txt/],
    ["a changed file", tampered((all) => Object.assign(all, { "bad/__init__.py": "x" })), /does not match/],
    ["an added file", tampered((all) => Object.assign(all, { "more.py": "" })), /no hash for more.py/],
    ["a missing file", tampered((all) => delete all["bad/__init__.py"]), /and missing/],
    ["no RECORD", tampered((all) => delete all["bad-1.dist-info/RECORD"]), /no RECORD/],
    ["a path upwards", withFiles({ "bad/../../x.py": "" }), /unsafe path|damaged/],
    ["an absolute path", withFiles({ "/lib/x.py": "" }), /unsafe path|damaged/],
    ["a file that is also a folder", withFiles({ bad: "", "bad/x.py": "" }), /has bad twice/],
    ["a zip bomb", withFiles({ "bad/zeros": Buffer.alloc(41 << 20) }), /unpacks to over 40 MB/],
    ["a standard module", withFiles({ "json/__init__.py": "" }), /json would shadow/],
    ["another's module", withFiles({ "lib.py": "" }), /lib 1.0 has files in the module lib/],
    ["data in another's module", withFiles({ "lib/x.json": "" }), /lib 1.0 has files in the module lib/],
    ["another's metadata", withFiles({ "lib-1.0.dist-info/WHEEL": "" }), /belongs to another package/],
    ["another's name", { ...LIB, filename: "bad-1-py3-none-any.whl" }, /metadata is that of "lib 1.0"/],
    ["no zip", { ...wheel("bad-1"), bytes: "hello" }, /not a zip file/],
    ["a source archive", { ...LIB, filename: "bad-1.tar.gz" }, /a wheel has a name such as/],
    ["a missing dependency", wheel("bad-1", { requires: ["gone"] }), /gone is missing: bad 1 needs gone/],
    ["a conflict", wheel("bad-1", { requires: ["lib>1"] }), /asks for lib==1.0; bad 1 needs lib>1/],
    ["another Python", wheel("bad-1", { metadata: ["Requires-Python: <3.12"] }), /needs Python <3.12/],
  ])("for %s", async (_, bad, reason) => {
    const { status, body } = await upload(tenant, wheel("good-1"), bad);
    expect(body.message).toMatch(reason);
    expect([413, 422]).toContain(status);
    expect(await packagesOf(tenant)).toEqual(["lib 1.0"]);
  });
});

test("a wheel whose native part is optional runs without it", async () => {
  const tenant = await newTenant();
  const source = "try:\n  from ._c import KIND\nexcept ImportError:\n  KIND = 'pure'";
  const files = { "fast/__init__.py": "", "fast/util.py": source, [SPEEDUP]: ELF };
  expect((await add(tenant, wheel("fast-1", { files, tag: LINUX }))).added).toMatchObject([
    { native: [SPEEDUP] },
  ]);
  expect(await python(tenant, "from fast.util import KIND; print(KIND)")).toMatchObject(printed("pure"));
});

test("a wheel as Windows tools write it works", async () => {
  const tenant = await newTenant();
  const tamper = (all) => {
    all["win\\__init__.py"] = all["win/__init__.py"];
    delete all["win/__init__.py"];
    all["win-1.dist-info/RECORD"] = `${all["win-1.dist-info/RECORD"].replaceAll("\n", "\r\n")}\r\n`;
  };
  await add(tenant, wheel("win-1", { tamper }));
  expect(await python(tenant, "import win; print(win.VERSION)")).toMatchObject(printed(1));
});

test("one wheel can be the whole body, and is held to a given hash", async () => {
  const tenant = await newTenant();
  const send = (sha256) =>
    tenant.request("POST", `/python/wheels?filename=${LIB.filename}&sha256=${sha256}`, LIB.bytes);
  expect((await send(APP.sha256)).body.message).toContain(`its SHA-256 hash is ${LIB.sha256}`);
  expect((await send(LIB.sha256)).body.added).toMatchObject([{ name: "lib" }]);
  expect((await send(LIB.sha256)).body).toEqual({ added: [], removed: [] });
  expect((await tenant.request("POST", "/python/wheels", LIB.bytes)).status).toBe(422);
});

test("a package is replaced and removed, and the export holds just the wheels in use", async () => {
  const tenant = await newTenant();
  const newer = wheel("lib-2.0");
  await add(tenant, APP, LIB);
  expect(await add(tenant, newer)).toMatchObject({
    added: [{ version: "2.0" }],
    removed: [{ version: "1.0" }],
  });
  expect(await python(tenant, "import app; print(app.late())")).toMatchObject(printed("2.0"));
  expect((await tenant.request("DELETE", "/python/packages/lib")).body.message).toContain("needed by my-app");
  await tenant.ok("DELETE", "/python/packages/My.App");
  expect((await tenant.request("DELETE", "/python/packages/my-app")).status).toBe(404);
  expect(await python(tenant, "import app")).toMatchObject(failed(/No module named 'app'/));
  expect((await toolOf(tenant)).description).not.toContain("my-app");

  const response = await fetch(`${tenant.url}/tenant/export`, { headers: { "x-api-key": tenant.key } });
  const files = Object.entries(unzipSync(await response.bytes()));
  expect(files.filter(([name]) => name.endsWith(".whl")).map(([, bytes]) => bytes)).toEqual([newer.bytes]);
  expect(strFromU8(files.find(([name]) => name.includes("python_environments"))[1])).toContain(newer.sha256);
});

test("of two additions at once, each is either kept or told to try again", async () => {
  const tenant = await newTenant();
  const replies = await Promise.all(["a", "b"].map((name) => upload(tenant, wheel(`${name}-1`))));
  const kept = ["a 1", "b 1"].filter((_, at) => replies[at].status !== 409);
  expect(kept).not.toEqual([]);
  expect(await packagesOf(tenant)).toEqual(kept);
});
