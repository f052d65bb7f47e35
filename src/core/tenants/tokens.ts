import { randomSecret } from "../platform/secrets.ts";

const PREFIXES = {
  key: "sbx",
  session: "sbs",
  link: "sbl",
  invitation: "sbi",
  board: "sbb",
  trigger: "sbt",
  connector: "sbc",
} as const;

export type TokenKind = keyof typeof PREFIXES;

// A token names its tenant, so checking one takes one call to that tenant's object and none to Postgres.
const SHAPE = /^sb[a-z]_([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})_[0-9a-f]{48}$/;

export const newToken = (kind: TokenKind, tenantId: string): string =>
  `${PREFIXES[kind]}_${tenantId.replaceAll("-", "")}_${randomSecret()}`;

/** The tenant that a token names, if it has the shape of that kind of token. */
export function tenantIdOf(kind: TokenKind, token: string): string | undefined {
  return token.startsWith(PREFIXES[kind]) ? SHAPE.exec(token)?.slice(1).join("-") : undefined;
}
