// Which folder may import which. `docs/architecture.md` gives the reasons, and `scripts/check/` has the other rules.

/** The core, from the top down. A layer may import only those below it. */
const LAYERS = [
  ["store"],
  ["threads"],
  ["http"],
  ["tenants", "protocol"],
  ["engine"],
  ["models"],
  ["platform"],
];

/** The web app's core, from the bottom up. A folder may import only those before it. */
const WEB_CORE = ["lib", "ui", "chat", "shell"];

const SHARED = "^src/shared/";
const CONTRACTS = "^src/modules/[^/]+/contract(/|\\.ts$)";
const core = (names) => `^src/core/(${names.join("|")})/`;
const part = (name) => `^src/modules/([^/]+)/${name}/`;
const ownPart = (name) => `^src/modules/$1/${name}/`;

const mayImportOnly = (name, from, allowed) => ({
  name,
  severity: "error",
  from: { path: from },
  to: { path: "^(src|web)/", pathNot: [SHARED, ...allowed] },
});

export default {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    mayImportOnly("shared-imports-nothing-else", SHARED, []),
    mayImportOnly("core-imports-no-module", "^src/core/", ["^src/core/"]),
    ...LAYERS.flatMap((layer, at) =>
      layer.map((name) =>
        mayImportOnly(`${name}-imports-downwards`, core([name]), [
          core([name, ...LAYERS.slice(at + 1).flat()]),
        ]),
      ),
    ),
    mayImportOnly("sandbox-has-no-server-code", core(["sandbox"]), [core(["sandbox"])]),

    mayImportOnly("contracts-import-only-contracts", CONTRACTS, [CONTRACTS]),
    mayImportOnly("shared-parts-import-only-contracts", part("shared"), [CONTRACTS, ownPart("shared")]),
    mayImportOnly("servers-meet-at-their-index", part("server"), [
      CONTRACTS,
      ownPart("server"),
      ownPart("shared"),
      "^src/modules/[^/]+/server/index\\.ts$",
      "^src/core/(?!sandbox/)",
    ]),
    mayImportOnly("jobs-meet-at-contracts", part("sandbox"), [
      CONTRACTS,
      ownPart("sandbox"),
      core(["sandbox"]),
    ]),

    mayImportOnly("terminal-imports-no-module", "^src/cli/(?!commands/(serve|backup)\\.ts$)", ["^src/cli/"]),
    mayImportOnly("only-serve-and-backup-use-the-host", "^src/cli/commands/(serve|backup)\\.ts$", [
      "^src/cli/",
      "^src/local/",
    ]),
    mayImportOnly("commands-meet-at-contracts", part("cli"), [
      CONTRACTS,
      ownPart("cli"),
      ownPart("shared"),
      "^src/cli/",
    ]),

    mayImportOnly("host-runs-no-worker-code", "^src/local/", [
      "^src/local/",
      "^src/core/models/config\\.ts$",
    ]),
    mayImportOnly("web-is-a-client", "^web/", ["^web/", CONTRACTS, "^src/modules/[^/]+/shared/"]),
    ...WEB_CORE.map((name, at) =>
      mayImportOnly(`web-${name}-imports-downwards`, `^web/src/${name}/`, [
        `^web/src/(${WEB_CORE.slice(0, at + 1).join("|")})/`,
      ]),
    ),
    mayImportOnly("web-modules-meet-at-public", "^web/src/([^/]+)/", [
      CONTRACTS,
      ownPart("shared"),
      `^web/src/($1|${WEB_CORE.join("|")})/`,
      "^web/src/[^/]+/public\\.ts$",
    ]),
    {
      name: "only-main-lists-web-modules",
      severity: "error",
      from: { pathNot: "^web/src/main\\.tsx$" },
      to: { path: "^web/src/modules\\.ts$" },
    },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
