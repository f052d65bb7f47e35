// The built API worker, with objects that a test can restart one at a time. No build of the product includes it.
import product, * as objects from "built-worker";

/** What is to happen to the next call that fits. The objects share this isolate, which outlasts their restarts. */
let traps = [];

/** The namespace and id of each object that has started, by its kind and name. */
const started = new Map();

const FAILURES = {
  retryable: { retryable: true },
  overloaded: { retryable: true, overloaded: true },
};

function takeTrap(object, method) {
  const trap = traps.find((each) => object.startsWith(each.object) && (each.method ?? method) === method);
  traps = traps.filter((each) => each !== trap);
  return trap;
}

function methodsOf(prototype) {
  const parent = Object.getPrototypeOf(prototype);
  const own = Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([name, { value }]) => name !== "constructor" && typeof value === "function")
    .map(([name]) => name);
  return parent ? [...own, ...methodsOf(parent)] : [];
}

function resettable(kind, binding) {
  const Real = objects[kind];
  class Resettable extends Real {
    constructor(ctx, env) {
      super(ctx, env);
      started.set(`${kind}/${ctx.id.name}`, { binding, name: ctx.id.name });
    }
    async resetNow() {
      await this.ctx.storage.sync();
      this.ctx.abort("Reset by a test");
    }
    storedValues() {
      return [...this.ctx.storage.kv.list()].map(([name, value]) => [
        name,
        value instanceof Uint8Array ? new TextDecoder().decode(value) : value,
      ]);
    }
  }
  for (const method of methodsOf(Real.prototype)) {
    Resettable.prototype[method] = async function (...args) {
      const operation = method === "perform" && typeof args[1] === "string" ? args[1] : method;
      const { when } = takeTrap(`${kind}/${this.ctx.id.name}`, operation) ?? {};
      if (when in FAILURES) throw Object.assign(new Error(`Failed by a test: ${when}`), FAILURES[when]);
      if (when === "before") await this.resetNow();
      try {
        return await Real.prototype[method].apply(this, args);
      } finally {
        if (when === "after") await this.resetNow();
      }
    };
  }
  return Resettable;
}

export const Tenant = resettable("Tenant", "TENANTS");
export const Thread = resettable("Thread", "THREADS");
export const Scheduler = resettable("Scheduler", "SCHEDULERS");
export const Connector = resettable("Connector", "CONNECTORS");
export const BoardFetcher = resettable("BoardFetcher", "BOARD_FETCHERS");

const stubsOf = (env, object) =>
  [...started].flatMap(([id, { binding, name }]) =>
    id.startsWith(object) ? env[binding].getByName(name) : [],
  );

const CONTROLS = {
  arm: (_env, added) => traps.push(...added),
  armed: (_env, object) => traps.filter((trap) => trap.object.startsWith(object)),
  reset: async (env, object) =>
    (await Promise.allSettled(stubsOf(env, object).map((stub) => stub.resetNow()))).length,
  stored: (env, object) => stubsOf(env, object)[0].storedValues(),
};

export default {
  async fetch(request, env, ctx) {
    const control = CONTROLS[new URL(request.url).pathname.split("/test-controls/")[1]];
    return control
      ? Response.json(await control(env, await request.json()))
      : product.fetch(request, env, ctx);
  },
};
