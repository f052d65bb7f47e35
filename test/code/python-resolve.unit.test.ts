import { afterAll, expect, test } from "vitest";
import { markerHolds } from "../../src/modules/code/shared/markers.ts";
import { openIndex } from "../../src/modules/code/shared/package-index.ts";
import { parseRequirement } from "../../src/modules/code/shared/requirements.ts";
import { resolve } from "../../src/modules/code/shared/resolve.ts";
import { startIndex, wheel } from "./wheels.ts";

const releases = new Map();
function published(id, options = {}) {
  const made = wheel(id, options);
  const [name, version] = id.toLowerCase().split("-");
  releases.set(made.filename, {
    ...made,
    name: name.replace("_", "-"),
    version,
    size: made.bytes.length,
    requires_dist: options.requires ?? [],
    provides_extra: ["cli"],
    native: options.native ?? [],
  });
  return { ...made, ...options.listed };
}

const server = await startIndex([
  ...["1.9", "1.10", "2.0rc1"].map((version) => published(`lib-${version}`)),
  published("lib-1.11", { listed: { yanked: "broken" } }),
  published("lib-1.12", { listed: { python: "<3.14" } }),
  published("lib-1.13", { tag: "py2-none-any" }),
  published("My_App-1.0", {
    requires: ["Lib (>=1.0)", 'beta; extra == "cli"', 'absent; sys_platform == "win32"'],
  }),
  published("beta-0.1b1"),
  published("old-1.0", { requires: ["lib<1.10"] }),
  published("new-1.0"),
  published("new-2.0", { requires: ["lib>=1.10"] }),
  published("ping-1.0", { requires: ["pong"] }),
  published("pong-1.0", { requires: ["ping"] }),
  ...["cp314-cp314-win_amd64", "py3-none-any"].map((tag) => published("both-1.0", { tag })),
  published("frame-1.0", { requires: ["matrix"] }),
  published("matrix-1.0"),
  published("matrix-2.0", { tag: "cp314-cp314-linux_x86_64", native: ["matrix.libs/libblas.so.3"] }),
  published("swapped-1.0", { listed: { sha256: "0".repeat(64) } }),
  published("unhashed-1.0", { listed: { sha256: undefined } }),
  published("linked-1.0", { requires: ["lib @ https://example.com/lib.whl"] }),
  { filename: "source-1.0.tar.gz", sha256: "0".repeat(64) },
]);
afterAll(server.close);

function choose(requirements, { form = "json", url = server.url, ...problem } = {}) {
  const index = { ...openIndex(`${url}/${form}`, fetch), read: async (filename) => releases.get(filename) };
  return resolve({ requirements, hashes: [], installed: [], given: [], index, ...problem });
}
const labels = (choices) => choices.map(({ release }) => `${release.name} ${release.version}`).sort();
const release = (id) => releases.get(`${id}-py3-none-any.whl`);

test.each(
  ["json", "html"].flatMap((form) =>
    [
      ["lib", "lib 1.10"],
      ["LIB==1.9", "lib 1.9"],
      ["lib==1.11", "lib 1.11"],
      ["lib>=2.0rc1", "lib 2.0rc1"],
      ["my.app", "lib 1.10, my-app 1.0"],
      ["my_app[CLI]", "beta 0.1b1, lib 1.10, my-app 1.0"],
      ["my-app old", "lib 1.9, my-app 1.0, old 1.0"],
      ["lib new old", "lib 1.9, new 1.0, old 1.0"],
      ["ping", "ping 1.0, pong 1.0"],
    ].map((row) => [form, ...row]),
  ),
)("from a %s index, %s gives %s", async (form, typed, expected) => {
  expect(labels(await choose(typed.split(" "), { form })).join(", ")).toBe(expected);
});

test.each([
  ["old new==2.0", /No version of lib fits: old 1.0 needs lib<1.10; new 2.0 needs lib>=1.10/],
  ["lib==1.12", /No version of lib fits/],
  ["nothing", /has no package named nothing/],
  ["source", /only as source/],
  ["frame", /matrix 2.0, which frame needs, has native code \(matrix.libs/],
  ["swapped", /its SHA-256 hash is \w+, and not 0000/],
  ["unhashed", /gives no SHA-256 hash/],
  ["linked", /Addresses are not followed/],
  ["lib[gui]", /no extra named gui/],
  ["../lib", /not a package's name/],
  ["lib=1.9", /not a package's name/],
])("%s is refused", async (typed, reason) => {
  await expect(choose(typed.split(" "))).rejects.toThrow(reason);
});

test("a pure wheel is preferred, and a given hash picks its wheel", async () => {
  expect((await choose(["both"]))[0].release.filename).toBe("both-1.0-py3-none-any.whl");
  expect(labels(await choose(["lib"], { hashes: [release("lib-1.9").sha256] }))).toEqual(["lib 1.9"]);
  await expect(choose(["lib"], { hashes: ["1".repeat(64)] })).rejects.toThrow(/given SHA-256/);
});

test("what the team asked for stays unless it is named, and a dependency moves only if it must", async () => {
  const having = (requested) => ({
    installed: [{ ...release("lib-1.9"), requested, extras: [], needs: [] }],
  });
  expect(labels(await choose(["my-app"], having(false)))).toContain("lib 1.9");
  expect(labels(await choose(["new==2.0"], having(false)))).toContain("lib 1.10");
  await expect(choose(["new==2.0"], having(true))).rejects.toThrow(/the team asks for lib==1.9/);
  expect(labels(await choose(["lib"], having(true)))).toEqual(["lib 1.9"]);
  expect(labels(await choose(["lib>1.9"], having(true)))).toEqual(["lib 1.10"]);
});

test("an index's password is sent to it, and is in no error", async () => {
  const url = server.url.replace("//", "//me:p%40ss@");
  const error = await choose(["nothing"], { url }).catch((thrown) => thrown);
  expect(server.requests.at(-1).authorization).toBe(`Basic ${btoa("me:p@ss")}`);
  expect(error.message).toContain(`at ${server.url}/json/ has`);
});

test("an index's password does not follow a link to another origin", async () => {
  const sent = [];
  const index = openIndex("https://me:pass@index.example/", async (url, { headers }) => {
    sent.push([url.host, "authorization" in headers]);
    const moved = { status: 302, headers: { location: "https://files.example/lib/" } };
    return new Response("", url.host === "index.example" ? moved : {});
  });
  await index.wheelsOf("lib");
  expect(sent).toEqual([
    ["index.example", true],
    ["files.example", false],
  ]);
});

test("an uploaded wheel that lacks a dependency is told of its native code too", async () => {
  const given = [{ ...release("frame-1.0"), native: ["frame/_c.so"] }];
  await expect(choose(["frame"], { given, index: undefined })).rejects.toThrow(
    /matrix is missing.*native code/,
  );
});

test("a wheel with a vast list of dependencies is refused", async () => {
  const vast = { ...release("lib-1.9"), requires_dist: Array(1000).fill("lib") };
  await expect(choose(["lib"], { given: [vast] })).rejects.toThrow(/too many dependencies/);
});

test.each([
  ['python_version < "3.9"', false],
  ['"3.9" <= python_version', true],
  ["python_full_version=='3.14.*'", true],
  ['os_name == "nt" and extra == "x" or extra == "A_b"', true],
  ['os_name == "nt" and (extra == "x" or extra == "a-b")', false],
  ['"linux" not in sys_platform and platform_machine in "wasm32 x86_64"', true],
])("the marker %s is %s", (marker, holds) => {
  expect(markerHolds(marker, "a-b")).toBe(holds);
});

test.each(["a; os_name", "a; (os_name == 'x'", "a; nope == 'x'", "a b", "a>=", ""])(
  "the requirement %j cannot be read",
  (text) => expect(() => parseRequirement(text)).toThrow(/not a package's name/),
);
