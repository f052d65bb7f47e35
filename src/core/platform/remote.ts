// Calls to Durable Objects. Cloudflare may restart any one of them at any moment, and the calls that it had under way
// then fail, whether or not their changes were committed. Each is sent again, so every method must be safe to repeat.
import { delay } from "es-toolkit";

/** About six seconds in all. */
const RETRY_DELAYS_MS = [25, 100, 250, 500, 1000, 2000, 4000];

/** Identifies a call, so that a method can recognise a retry. See `receipts.ts`. */
export interface Call {
  /** The same in each attempt, and known only to the caller. */
  id: string;
  startedAt: number;
  isRetry: boolean;
}

/**
 * An object's methods as seen over RPC, less any `Call` that they take first. The runtime's own stub type
 * collapses to `never` for values that hold `unknown`, as all our JSON does.
 */
export type Remote<T> = {
  [Name in keyof T as T[Name] extends (...args: never) => unknown ? Name : never]: T[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? (...args: Args extends [Call, ...infer Rest] ? Rest : Args) => Promise<Awaited<Result>>
    : never;
};

type TakingCall<T> = {
  [Name in keyof T as T[Name] extends (...args: infer Args) => unknown
    ? Args extends [Call, ...unknown[]]
      ? Name
      : never
    : never]: true;
};

type Stub = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** Cloudflare documents `retryable` and `overloaded`. workerd marks a reset with `durableObjectReset` alone. */
function isRetryable(error: unknown): boolean {
  const { retryable, durableObjectReset, overloaded } = Object(error);
  return (retryable === true || durableObjectReset === true) && overloaded !== true;
}

/** Gives an object's methods. `takingCall` names those whose first parameter is a `Call`, which is filled in here. */
export function remote<T>(
  namespace: DurableObjectNamespace,
  name: string,
  takingCall: TakingCall<T>,
): Remote<T> {
  let stub: Stub | undefined;

  async function send(method: string, args: unknown[]): Promise<unknown> {
    const call = Object.hasOwn(takingCall, method) && { id: crypto.randomUUID(), startedAt: Date.now() };
    for (let retries = 0; ; retries++) {
      try {
        stub ??= namespace.getByName(name) as unknown as Stub;
        return await stub[method]?.(...(call ? [{ ...call, isRetry: retries > 0 }, ...args] : args));
      } catch (error) {
        // A stub that has thrown may stay broken.
        stub = undefined;
        if (!isRetryable(error)) throw error;
        const delayMs = RETRY_DELAYS_MS[retries];
        // Without the flags, which would cross RPC and make our own caller start over.
        if (delayMs === undefined) throw new Error(`${method} kept failing: ${error}`);
        await delay(delayMs * (0.5 + Math.random() / 2));
      }
    }
  }

  return new Proxy({} as Remote<T>, {
    get: (own, method) =>
      // The proxy must have no `then`, or `await` would treat it as a promise.
      method in own || method === "then" || typeof method === "symbol"
        ? Reflect.get(own, method)
        : (...args: unknown[]) => send(method, args),
  });
}
