import { attempt } from "es-toolkit";
import { z } from "zod";
import { Label, Timestamp } from "../../../shared/common.ts";
import { BaseUrl } from "../../../shared/provider.ts";
import { ConnectorName } from "./connectors.ts";
import { databaseAddress, dialectOf } from "./databases.ts";

/** An API's base URL, or a database's. A database's may still hold its password, which registration takes out. */
export const ServiceUrl = z
  .string()
  .trim()
  .max(1000)
  .transform((text, context) => {
    if (!dialectOf(text)) {
      const { data = text, error } = BaseUrl.safeParse(text);
      for (const issue of error?.issues ?? []) context.addIssue({ ...issue });
      return data;
    }
    const [error] = attempt<unknown, Error>(() => databaseAddress(text));
    if (error) context.addIssue({ code: "custom", message: error.message });
    return text;
  });

export const ServiceName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, "Expected up to 63 letters, digits, _ and -");

/** The host's first label, which is what a service is called unless it is given a name. */
export const defaultServiceName = (url: string): string =>
  // Only the host of an HTTP URL is in lower case already.
  (new URL(url).hostname.toLowerCase().split(".")[0] ?? "")
    .replace(/[^a-z0-9_-]+/g, "-")
    .replace(/^[-_]+|-+$/g, "");

/** A name for one more service of a kind: `gitea`, then `gitea-2`. */
export function freeServiceName(kind: string, services: { name: string }[]): string {
  let name = kind;
  for (let number = 2; services.some((service) => service.name === name); number++)
    name = `${kind}-${number}`;
  return name;
}

export const Preset = z.enum([
  "prometheus",
  "alertmanager",
  "kubernetes",
  "netbox",
  "gitea",
  "github",
  "influxdb",
  "postgres",
  "mysql",
]);
export type Preset = z.infer<typeof Preset>;

export const AuthType = z.enum(["none", "bearer", "token", "basic", "header", "login"]);
export type AuthType = z.infer<typeof AuthType>;

const ServicePath = z
  .string()
  .trim()
  .max(500)
  .regex(/^\/[^\s?#\p{Cc}\p{Cs}]*$/u, 'Expected a path that starts with "/"');

const FieldName = z.string().regex(/^[\w.-]{1,100}$/);

/** All of a service's auth but the secret. */
export const AuthForm = z.object({
  type: AuthType,
  header: z
    .string()
    .regex(
      /^(?!(host|connection|content-.*|transfer-encoding|upgrade)$)[\w-]{1,100}$/i,
      "Expected the name of a header",
    )
    .optional()
    .describe("For `header`"),
  username: Label.optional().describe("For `basic` and `login`"),
  login_path: ServicePath.optional().describe("For `login`: where the name and password are posted as JSON"),
  username_field: FieldName.optional().describe("For `login`. `username` by default"),
  password_field: FieldName.optional().describe("For `login`. `password` by default"),
  token_field: FieldName.optional().describe(
    "For `login`, with dots between levels. The usual names are tried by default",
  ),
});
export type AuthForm = z.infer<typeof AuthForm>;

const NEEDS: Partial<Record<AuthType, (keyof AuthForm)[]>> = {
  header: ["header"],
  login: ["username", "login_path"],
};

export const NewAuth = AuthForm.extend({
  type: z
    .string()
    .toLowerCase()
    .pipe(AuthType)
    .optional()
    .describe("Left out, it comes from the preset or is `bearer`"),
  secret: z
    .string()
    .min(1)
    .max(4000)
    .optional()
    .describe("The token or password. For `basic` with no username, `name:password`"),
}).superRefine((auth, context) => {
  const complain = (field: string, message: string): void =>
    context.addIssue({ code: "custom", path: [field], message });
  const { type, secret } = auth;
  for (const field of (type && NEEDS[type]) ?? [])
    if (!auth[field]) complain(field, `Needed for ${type} auth`);
  if (type !== "none" && !secret) complain("secret", "Needed");
});
export type NewAuth = z.infer<typeof NewAuth>;

export const ServiceChanges = z
  .object({
    url: ServiceUrl.describe("A new address drops the credentials and the description"),
    via: ConnectorName.nullable().describe("The connector that reaches it. A change counts as a new address"),
    auth: NewAuth,
    preset: Preset.nullable().describe("Recognised from the name, the description or a reply if left out"),
    readonly: z.boolean(),
    read_paths: z.array(ServicePath).max(50).describe("More paths where a POST only reads"),
    token_cannot_write: z
      .boolean()
      .describe("An admin's word on the present token. InfluxDB's queries count as reads only with it"),
    spec_path: ServicePath.nullable().describe("Where the description is, if not in a usual place"),
  })
  .partial();
export type ServiceChanges = z.infer<typeof ServiceChanges>;

export const NewService = ServiceChanges.extend({
  name: ServiceName.optional().describe("The host's first label by default"),
  url: ServiceUrl.describe("`https://…`, `postgres://user@host:port/database` or `mysql://…`"),
  if_exists: z.enum(["update", "raise"]).default("update"),
});
export type NewService = z.infer<typeof NewService>;

export const Service = z
  .object({
    name: z.string(),
    url: z.string(),
    via: z.string().nullable().describe("The connector that reaches it"),
    operations: z.number().describe("For a database, its tables when they were last counted"),
    description: z
      .object({
        title: z.string(),
        version: z.string(),
        source: z.enum(["found", "uploaded", "built_in"]),
        at: Timestamp.optional().describe("Absent for one that is built in"),
      })
      .nullable(),
    auth: AuthForm,
    preset: Preset.nullable(),
    readonly: z.boolean(),
    read_paths: z.array(z.string()),
    token_cannot_write: z.boolean(),
    spec_path: z.string().nullable(),
    sample: z.boolean().describe("Part of the sample lab"),
    warning: z.string().optional().describe("Why no description was found just now"),
  })
  .meta({ id: "Service" });
export type Service = z.infer<typeof Service>;

export const ServiceStatus = z
  .object({
    name: z.string(),
    state: z
      .enum(["ok", "unverified", "unauthorized", "failing", "unreachable"])
      .describe("`unverified` if it answers, but nothing proves that requests to it work"),
    http_status: z.number().nullable(),
    duration_ms: z.number(),
    message: z.string(),
  })
  .meta({ id: "ServiceStatus" });
export type ServiceStatus = z.infer<typeof ServiceStatus>;
