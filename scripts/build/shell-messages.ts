import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";

/** just-bash's advice is for the program that embeds it. Nobody who runs a script here could follow it. */
const REWORDINGS: [RegExp, string][] = [
  [/command not available in browser environments\. Exclude .{1,80} Node\.js bundle\./g, "command not found"],
  [/, increase executionLimits\.\w+/g, ""],
];

/** Rewords it in the bundle, since a script can send its errors anywhere. */
export const shellMessages: Plugin = {
  name: "shell-messages",
  setup(build) {
    build.onLoad({ filter: /just-bash.dist.bundle.browser\.js$/ }, ({ path }) => ({
      contents: REWORDINGS.reduce(
        (source, [pattern, words]) => {
          if (source.search(pattern) < 0) throw new Error("just-bash has changed its messages");
          return source.replace(pattern, words);
        },
        readFileSync(path, "utf8"),
      ),
    }));
  },
};
