// Mends `npm install -g git+…`. To build a git package npm runs `npm install` in a temporary clone, and that
// inherits the -g: it puts a link to the clone where the package is about to be unpacked. The clone is then
// deleted, and the package with it. So the link is turned back into an empty folder.
//
// package.json bundles one dependency for the same reason. npm unpacks such a package before its other
// dependencies, which would otherwise be written through the link at the same time.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "./step.mjs";

const { npm_config_global_prefix: prefix = "", _PACOTE_NO_PREPARE_: isInnerInstall } = process.env;
const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "signalbox");
const isTemporaryClone = basename(ROOT).startsWith("git-clone");

if (
  isTemporaryClone &&
  !isInnerInstall &&
  existsSync(installed) &&
  realpathSync(installed) === realpathSync(ROOT)
) {
  unlinkSync(installed);
  mkdirSync(installed);
}
