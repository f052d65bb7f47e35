import { boolean, index, integer, pgTable, primaryKey, text, timestamp, uuid } from "drizzle-orm/pg-core";

// The first four tables are better-auth's, which knows the fields by these names.

const time = (name: string) => timestamp(name, { withTimezone: true });

const common = {
  id: text().primaryKey(),
  createdAt: time("created_at").notNull(),
  updatedAt: time("updated_at").notNull(),
};

export const user = pgTable(
  "users",
  {
    ...common,
    name: text().notNull(),
    /** Not unique: anyone can type an address, and that must not keep its real holder out. */
    email: text().notNull(),
    /** The single sign-on provider has vouched for the address. */
    emailVerified: boolean("email_verified").notNull(),
    image: text(),
  },
  (table) => [index("users_by_email").on(table.email)],
);

const userId = () =>
  text("user_id")
    .notNull()
    .references(() => user.id, { onDelete: "cascade" });

export const account = pgTable(
  "user_accounts",
  {
    ...common,
    userId: userId(),
    accountId: text("account_id").notNull(),
    providerId: text("provider_id").notNull(),
    password: text(),
    accessToken: text("access_token"),
    refreshToken: text("refresh_token"),
    idToken: text("id_token"),
    accessTokenExpiresAt: time("access_token_expires_at"),
    refreshTokenExpiresAt: time("refresh_token_expires_at"),
    scope: text(),
  },
  (table) => [index("user_accounts_by_user").on(table.userId)],
);

export const session = pgTable("user_sessions", {
  ...common,
  userId: userId(),
  token: text().notNull().unique(),
  expiresAt: time("expires_at").notNull(),
  ipAddress: text("ip_address"),
  userAgent: text("user_agent"),
});

export const verification = pgTable(
  "user_verifications",
  {
    ...common,
    identifier: text().notNull(),
    value: text().notNull(),
    expiresAt: time("expires_at").notNull(),
  },
  (table) => [index("user_verifications_by_identifier").on(table.identifier)],
);

/** Where to look for a user's memberships. Only the tenant's object knows whether one is still valid. */
export const userTenants = pgTable(
  "user_tenants",
  {
    user_id: userId(),
    tenant_id: uuid().notNull(),
    last_used_at: time("last_used_at").notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.user_id, table.tenant_id] })],
);

/** Tries at signing in or up, by a digest of the account or address that made them. */
export const attempts = pgTable("sign_in_attempts", {
  key: text().primaryKey(),
  count: integer().notNull(),
  resets_at: time("resets_at").notNull(),
});
