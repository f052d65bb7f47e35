import { eq, inArray, lt, sql } from "drizzle-orm";
import { ApiError } from "../../api/errors.ts";
import { LIMITS } from "../../api/limits.ts";
import { plural } from "../../api/text.ts";
import type { OpenContext } from "../../http/route.ts";
import { database } from "../../platform/database.ts";
import { digest } from "../../platform/secrets.ts";
import { attempts } from "../../tenants/identity-postgres-schema.ts";

const addressOf = ({ request }: OpenContext): string => request.headers.get("cf-connecting-ip") ?? "unknown";

/** Counts a try before it is made, so that a burst cannot slip past the limit. Returns its key. */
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

/** Runs a check of a password. Only a wrong one counts against its account and the caller's address. */
export async function limitingGuesses(
  c: OpenContext,
  account: string,
  isRight: () => Promise<boolean>,
): Promise<boolean> {
  const keys = [
    await countAttempt(
      c,
      `address/${addressOf(c)}`,
      LIMITS.wrongPasswordsPerAddress,
      LIMITS.signInWindowSeconds,
    ),
    await countAttempt(c, `account/${account}`, LIMITS.wrongPasswordsPerAccount, LIMITS.signInWindowSeconds),
  ];
  if (!(await isRight())) return false;
  await database(c.env)
    .update(attempts)
    .set({ count: sql`${attempts.count} - 1` })
    .where(inArray(attempts.key, keys));
  return true;
}

export async function forgiveGuesses({ env }: OpenContext, account: string): Promise<void> {
  await database(env)
    .delete(attempts)
    .where(eq(attempts.key, digest(`account/${account}`)));
}

export async function countSignUp(c: OpenContext): Promise<void> {
  await countAttempt(c, `sign-up/${addressOf(c)}`, LIMITS.signUpsPerAddress, LIMITS.signUpWindowSeconds);
}
