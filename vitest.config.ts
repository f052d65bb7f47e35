import { defineConfig } from "vitest/config";

// The time limits only catch a hang. Speed is for the benchmark to judge.
const patience = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };

/** Such a test drives a browser, starts programs of its own, or tries every case of a kind. */
const SLOW = "test/**/*.slow.test.ts";

/** Such a test calls functions, and starts no server. */
const UNIT = "test/**/*.unit.test.ts";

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
      project("unit", [UNIT], [], { globalSetup: [] }),
      project(
        "main",
        ["test/**/*.test.ts"],
        ["test/{corpus,install,real}/**", UNIT, ...(runsSlow ? [] : [SLOW])],
      ),
      project("install", ["test/install/**/*.test.ts"], [], { maxConcurrency: 2 }),
      // A model on two cores takes minutes, and one program at a time has them.
      project("real", ["test/real/*.test.ts"], [], {
        globalSetup: "test/real/programs.ts",
        testTimeout: 900_000,
        fileParallelism: false,
      }),
      // Each file fetches and starts its own program.
      project("real-services", ["test/real/services/*.test.ts"], [], { hookTimeout: 900_000 }),
      project("real-packages", ["test/real/*/*.test.ts"], ["test/real/services/**"], {
        globalSetup: ["test/real/network/packages.ts", "test/support/global-setup.ts"],
        fileParallelism: false,
      }),
      project("corpus", ["test/corpus/**/*.test.ts"]),
    ],
  },
});
