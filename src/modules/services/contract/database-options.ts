// The options in a database's URL, as providers write them. No message quotes a value, which may be a password.
import { partition } from "es-toolkit";
import type { Dialect } from "./databases.ts";

/** The options that stay in the URL, apart from TLS. */
export type DatabaseOptions = Partial<Record<"application_name" | "connect_timeout" | "schema", string>>;

interface Option {
  values: RegExp;
  /** `values`, in words. */
  takes: string;
  only?: Dialect;
}

const anyOf = (...values: string[]): Option => ({
  values: new RegExp(`^(${values.join("|")})$`, "i"),
  takes: values.join(", "),
});

const NAME: Option = { values: /^\P{Cc}{1,63}$/u, takes: "a name of up to 63 characters", only: "postgres" };

const KEPT: Record<keyof DatabaseOptions, Option> = {
  application_name: NAME,
  connect_timeout: { values: /^\d{1,6}$/, takes: "a number of seconds" },
  schema: NAME,
};

/** Every value but those in `TLS_OFF` gets the strictest: TLS, with the certificate and its name verified. */
const TLS: Record<string, Option> = {
  sslmode: anyOf("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
  "ssl-mode": anyOf("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY"),
  ssl: anyOf("true"),
  sslaccept: anyOf("strict"),
};
const TLS_OFF = /^disabled?$/i;

const OPTIONS = new Map<string, Option>(
  Object.entries({
    ...TLS,
    // It guards against a server in the middle. A worker cannot bind, and verifies the certificate to the same end.
    channel_binding: { ...anyOf("disable", "prefer", "require"), only: "postgres" as const },
    ...KEPT,
  }),
);

function requireKnown(given: URLSearchParams, dialect: Dialect): void {
  const known = [...OPTIONS].filter(([, { only = dialect }]) => only === dialect).map(([name]) => name);
  for (const [name, value] of given) {
    const option = known.includes(name) && OPTIONS.get(name);
    if (!option) {
      const which = value && /^[\w.-]{1,40}$/.test(name) ? `The option ${name}` : "An option";
      throw new Error(`${which} is not supported. The URL takes only ${known.join(", ")}`);
    }
    if (!option.values.test(value)) throw new Error(`The option ${name} takes ${option.takes}`);
    if (given.getAll(name).length > 1) throw new Error(`The option ${name} is given twice`);
  }
}

/** Throws for an option that can be neither honoured nor made stricter. */
export function readOptions(
  given: URLSearchParams,
  dialect: Dialect,
): { usesTls: boolean; options: DatabaseOptions } {
  requireKnown(given, dialect);
  const modes = Object.keys(TLS).filter((name) => given.has(name));
  const [off, on] = partition(modes, (name) => TLS_OFF.test(given.get(name) ?? ""));
  if (given.get("channel_binding")?.toLowerCase() === "require") on.push("channel_binding");
  if (off[0] && on[0]) throw new Error(`The option ${on[0]} asks for TLS, which ${off[0]} turns off`);
  const kept = Object.keys(KEPT).filter((name) => given.has(name));
  return { usesTls: !off[0], options: Object.fromEntries(kept.map((name) => [name, given.get(name)])) };
}
