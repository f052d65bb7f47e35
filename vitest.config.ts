import { defineConfig } from "vitest/config";

// The time limits only catch a hang. Speed is for the benchmark to judge.
const patience = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };

/** Each of these drives a browser, starts programs of its own, or tries every case of a kind. */
const SLOW = [
  "test/{cli,connectors,e2e,faults,limits,upgrade}/**",
  "test/deploy/deploy.test.ts",
  "test/local/{backup,host,logs,walk-through}.test.ts",
  "test/automation/schedules.test.ts",
  "test/http/access.test.ts",
  "test/tables/spellings.test.ts",
  "test/features/{own-server,web}.test.ts",
  "test/services/{gitea,influxdb,restart}.test.ts",
  "test/tenants/outbox.test.ts",
  "test/threads/{crash,deleting}.test.ts",
  "test/sandbox/*runaway.test.ts",
];

const isFiltered = process.argv.some((argument) => /(^|\/)test\//.test(argument));
const runsSlow = Boolean(process.env.CI || process.env.ALL_TESTS || process.env.LONG_TESTS) || isFiltered;
if (!runsSlow && process.argv.includes("main")) {
  process.stderr.write(
    "Leaving out the slow tests, which drive a browser, start programs of their own or try every case of a kind. ALL_TESTS=1 runs them, as CI does.\n",
  );
}

const project = (name, include, exclude = [], options = {}) => ({
  test: { name, include, exclude, globalSetup: "test/support/global-setup.ts", ...patience, ...options },
});

export default defineConfig({
  test: {
    // Most tests wait on a server and not on the processor.
    maxWorkers: 3,
    projects: [
      project("main", ["test/**/*.test.ts"], ["test/{corpus,install,real}/**", ...(runsSlow ? [] : SLOW)]),
      project("install", ["test/install/**/*.test.ts"], [], { maxConcurrency: 2 }),
      // A model on two cores takes minutes, and one program at a time has them.
      project("real", ["test/real/*.test.ts"], [], {
        globalSetup: "test/real/programs.ts",
        testTimeout: 900_000,
        fileParallelism: false,
      }),
      project("real-network", ["test/real/network/*.test.ts"], [], {
        globalSetup: ["test/real/network/packages.ts", "test/support/global-setup.ts"],
        fileParallelism: false,
      }),
      project("corpus", ["test/corpus/**/*.test.ts"]),
    ],
  },
});
