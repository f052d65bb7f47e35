import { defineConfig } from "vitest/config";

// The time limits only catch a hang. Speed is for the benchmark to judge.
const patience = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };

const project = (name, include, exclude = []) => ({
  test: { name, include, exclude, globalSetup: "test/support/global-setup.ts", ...patience },
});

export default defineConfig({
  test: {
    // Most tests wait on a server and not on the processor.
    maxWorkers: 3,
    projects: [
      project("main", ["test/**/*.test.ts"], ["test/{corpus,install}/**"]),
      project("install", ["test/install/**/*.test.ts"]),
      project("corpus", ["test/corpus/**/*.test.ts"]),
    ],
  },
});
