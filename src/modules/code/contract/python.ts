// A team's Python packages.

import { z } from "zod";
import { pageOf, Timestamp } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { CODE_LIMITS } from "./limits.ts";

/** The sandbox's interpreter, which decides the wheels and dependencies that apply. */
export const PYTHON_VERSION = "3.14.2";

export const PYPI = "https://pypi.org/simple/";

export const MAX_REQUIREMENT_CHARS = 1000;

/** What a wheel says of itself. */
const Release = z.object({
  name: z.string().describe("In lower case, with `-` for each run of `-`, `_` and `.`"),
  version: z.string(),
  filename: z.string(),
  sha256: z.string().describe("Of the wheel"),
  size: z.number().describe("The wheel's bytes"),
  requires_dist: z.array(z.string()),
  requires_python: z.string().optional(),
  provides_extra: z.array(z.string()),
  native: z.array(z.string()).describe("Its native files. An added package was seen to do without them"),
});
export type Release = z.infer<typeof Release>;

export const PythonPackage = Release.extend({
  modules: z.array(z.string()).describe("The names that code can import"),
  requested: z.boolean().describe("False if it is here only because another package needs it"),
  extras: z.array(z.string()).describe("The extras that were asked for"),
  needs: z.array(z.string()).describe("The team's packages that it depends on"),
  warning: z.string().optional().describe("Why a trial import failed"),
  added_at: Timestamp,
}).meta({ id: "PythonPackage" });
export type PythonPackage = z.infer<typeof PythonPackage>;

/** What is known of a wheel once all of its files have been checked. */
export interface CheckedWheel extends Release {
  /** Its regular packages and lone modules, such as `yaml` or `ruamel.yaml`. No two wheels may share one. */
  roots: string[];
  /** The folders outside those in which it has data, named alike. */
  dataFolders: string[];
  modules: string[];
}

export interface InstalledPackage extends PythonPackage, CheckedWheel {
  /** Names its folder in the bucket. */
  id: string;
}

export const Sha256 = z
  .string()
  .toLowerCase()
  .regex(/^[0-9a-f]{64}$/, "Expected a SHA-256 hash, as 64 hexadecimal digits");

export const Requirements = z.array(z.string().max(MAX_REQUIREMENT_CHARS)).max(CODE_LIMITS.pythonPackages);

export const PythonChange = z
  .object({
    added: z.array(PythonPackage).describe("Those that are new, or whose wheel is"),
    removed: z.array(PythonPackage).describe("With the dependencies that nothing needs any more"),
  })
  .meta({ id: "PythonChange" });
export type PythonChange = z.infer<typeof PythonChange>;

export const PYTHON_ROUTES = defineRoutes("Python packages", {
  listPythonPackages: {
    method: "GET",
    path: "/python/packages",
    summary: "List the packages that the team's Python code can import",
    access: "viewer",
    reply: pageOf(PythonPackage),
  },
  addPythonPackages: {
    method: "POST",
    path: "/python/packages",
    summary: "Add packages and their dependencies from the operator's index, all or none",
    access: "admin",
    body: z.object({
      requirements: Requirements.min(1).describe("Such as `jinja2` or `netaddr==1.3.0`"),
      sha256: z
        .array(Sha256)
        .max(CODE_LIMITS.pythonPackages)
        .default([])
        .describe("If any are given, each named package's wheel must have one of them"),
    }),
    reply: PythonChange,
  },
  uploadPythonWheels: {
    method: "POST",
    path: "/python/wheels",
    summary:
      "Add wheels, all or none. The body is one wheel, named by `filename`, or a multipart form of several",
    access: "admin",
    takesFile: true,
    query: z.object({
      filename: z.string().max(255).optional(),
      sha256: Sha256.optional().describe("The hash that the wheel must have"),
    }),
    reply: PythonChange,
  },
  removePythonPackage: {
    method: "DELETE",
    path: "/python/packages/{python_package}",
    summary: "Remove a package, and the dependencies that only it needed",
    access: "admin",
    params: z.object({ python_package: z.string().max(200) }),
    reply: PythonChange,
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    python: typeof PYTHON_ROUTES;
  }
}

declare module "../../../shared/audit.ts" {
  interface AuditEventTypes {
    code: "python_packages_changed";
  }
}
