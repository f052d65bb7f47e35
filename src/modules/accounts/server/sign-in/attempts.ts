import { eq, inArray, lt, sql } from "drizzle-orm";
import type { OpenContext } from "../../../../core/http/route.ts";
import { database } from "../../../../core/platform/database.ts";
import { digest } from "../../../../core/platform/secrets.ts";
import { attempts } from "../../../../core/tenants/identity-postgres-schema.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { plural } from "../../../../shared/text.ts";
import { ACCOUNT_LIMITS } from "../../contract/limits.ts";

/**
 * The client's IP address: the header's last entry, which the proxy added. With no header, all clients share one limit.
 */
function addressOf({ env, request }: OpenContext): string {
  const { SIGNALBOX_CLIENT_IP_HEADER: header = "cf-connecting-ip" } = env;
  return (header && request.headers.get(header)?.split(",").at(-1)?.trim()) || "unknown";
}

/**
 * Counts an attempt before it is made, so that parallel attempts cannot exceed the limit. Returns the counter's key.
 */
async function countAttempt(
  { env }: OpenContext,
  subject: string,
  limit: number,
  windowSeconds: number,
): Promise<string> {
  const pg = database(env);
  const key = digest(subject);
  const [, [row]] = await pg.batch([
    pg.delete(attempts).where(lt(attempts.resets_at, new Date())),
    pg
      .insert(attempts)
      .values({ key, count: 1, resets_at: new Date(Date.now() + windowSeconds * 1000) })
      .onConflictDoUpdate({ target: attempts.key, set: { count: sql`${attempts.count} + 1` } })
      .returning(),
  ]);
  if (!row || row.count <= limit) return key;
  const retryAfterSeconds = Math.max(Math.ceil((row.resets_at.getTime() - Date.now()) / 1000), 1);
  const wait = plural(Math.ceil(retryAfterSeconds / 60), "minute");
  throw new ApiError("rate_limited", `Too many tries. Wait ${wait} and try again.`, { retryAfterSeconds });
}

/**
 * Runs `check`, such as a password check, under the rate limits for the account and the IP address. Only failures
 * count.
 */
export async function withAttemptLimit<Found>(
  c: OpenContext,
  account: string,
  check: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const keys = [
    await countAttempt(
      c,
      `address/${addressOf(c)}`,
      ACCOUNT_LIMITS.wrongPasswordsPerAddress,
      ACCOUNT_LIMITS.signInWindowSeconds,
    ),
    await countAttempt(
      c,
      `account/${account}`,
      ACCOUNT_LIMITS.wrongPasswordsPerAccount,
      ACCOUNT_LIMITS.signInWindowSeconds,
    ),
  ];
  const found = await check();
  if (!found) return undefined;
  await database(c.env)
    .update(attempts)
    .set({ count: sql`${attempts.count} - 1` })
    .where(inArray(attempts.key, keys));
  return found;
}

export async function resetAttempts({ env }: OpenContext, account: string): Promise<void> {
  await database(env)
    .delete(attempts)
    .where(eq(attempts.key, digest(`account/${account}`)));
}

export async function countSignUp(c: OpenContext): Promise<void> {
  await countAttempt(
    c,
    `sign-up/${addressOf(c)}`,
    ACCOUNT_LIMITS.signUpsPerAddress,
    ACCOUNT_LIMITS.signUpWindowSeconds,
  );
}
