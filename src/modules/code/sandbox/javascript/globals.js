// Runs inside QuickJS before the guest's code, and gives it the little of Node that short programs expect.
// `host` is the functions in host.ts, which check their own arguments: the guest can reach them too.
(() => {
  const { host } = globalThis;

  function show(value) {
    if (value instanceof Error) return `${value}\n${value.stack ?? ""}`.trim();
    if (typeof value !== "object" || value === null || value instanceof RegExp) return String(value);
    const plain = (_key, item) => {
      if (item instanceof Map) return Object.fromEntries(item);
      if (item instanceof Set) return [...item];
      return typeof item === "bigint" ? String(item) : item;
    };
    try {
      return JSON.stringify(value, plain);
    } catch {
      return String(value);
    }
  }

  const lineTo =
    (stream) =>
    (...values) =>
      host.print(stream, `${values.map(show).join(" ")}\n`);
  const [log, error] = [lineTo("stdout"), lineTo("stderr")];
  const writerTo = (stream) => ({ write: (text) => host.print(stream, String(text)) });

  const contentOf = (data) => (ArrayBuffer.isView(data) ? data.slice().buffer : String(data));

  const fs = {
    readFileSync(path, options) {
      if (typeof options === "string" || options?.encoding) return host.readText(path);
      return Object.assign(new Uint8Array(host.readBytes(path)), { toString: () => host.readText(path) });
    },
    writeFileSync: (path, data) => host.write(path, contentOf(data)),
    appendFileSync: (path, data) => host.append(path, contentOf(data)),
    existsSync: (path) => host.exists(path) === "yes",
    readdirSync: (path) => JSON.parse(host.list(path)),
    mkdirSync() {},
  };
  fs.promises = {
    readFile: async (...args) => fs.readFileSync(...args),
    writeFile: async (...args) => fs.writeFileSync(...args),
  };

  function require(name) {
    if (/^(node:)?fs$/.test(name)) return fs;
    if (/^(node:)?fs\/promises$/.test(name)) return fs.promises;
    throw new Error(`Cannot find module "${name}". The sandbox has only fs.`);
  }

  // Timers fire in order and at once, as there is nothing to wait for.
  const timers = new Map();
  let now = 0;
  let lastId = 0;
  function fireNextTimer() {
    const [id, timer] = [...timers].sort(([, a], [, b]) => a.at - b.at)[0] ?? [];
    if (!timers.delete(id)) return false;
    now = timer.at;
    timer.fire();
    return true;
  }

  Object.assign(globalThis, {
    require,
    fs,
    console: { log, info: log, debug: log, table: log, warn: error, error },
    process: { stdout: writerTo("stdout"), stderr: writerTo("stderr"), env: {}, argv: ["node", "main.js"] },
    setTimeout(callback, delay, ...args) {
      timers.set(++lastId, { at: now + (Number(delay) || 0), fire: () => callback(...args) });
      return lastId;
    },
    clearTimeout: (id) => void timers.delete(id),
    async fetch() {
      throw new Error("The sandbox has no network. Use api_request, and pass its result_id in inputs.");
    },
  });
  Object.assign(host, { show, fireNextTimer });
})();
