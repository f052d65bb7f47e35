/** From the top down. A folder may import only from the layers below its own. */
const LAYERS = [
  ["features"],
  ["store"],
  ["threads"],
  ["http"],
  ["tenants", "protocol"],
  ["engine"],
  ["models"],
  ["platform"],
  ["shared"],
];

const folders = (names) => `^src/(?:core/)?(${names.join("|")})/`;

const mayImportOnly = (name, from, allowed) => ({
  name,
  severity: "error",
  from: { path: from },
  to: { path: "^(src|web)/", pathNot: [from, ...allowed] },
});

const layerRules = LAYERS.flatMap((layer, index) =>
  layer.map((folder) =>
    mayImportOnly(`${folder}-imports-downwards`, folders([folder]), [
      folders(LAYERS.slice(index + 1).flat()),
      "^src/core/module\\.ts$",
    ]),
  ),
);

export default {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    ...layerRules,
    {
      name: "features-meet-at-their-index",
      severity: "error",
      from: { path: "^src/features/([^/]+)/" },
      to: { path: "^src/features/[^/]+/", pathNot: ["^src/features/$1/", "^src/features/[^/]+/index\\.ts$"] },
    },
    mayImportOnly("sandbox-knows-only-the-api", folders(["sandbox"]), [folders(["shared"])]),
    mayImportOnly("cli-is-a-client", folders(["cli"]), [
      folders(["shared"]),
      "^src/local/(serve|backup)\\.ts$",
    ]),
    mayImportOnly("host-runs-no-worker-code", folders(["local"]), [
      folders(["shared"]),
      "^src/core/models/config\\.ts$",
    ]),
    mayImportOnly("web-is-a-client", "^web/", [folders(["shared"])]),
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
