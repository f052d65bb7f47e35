// Requirements (PEP 508), such as `jinja2[i18n]>=3.1,<4`.

import { satisfies, validRange } from "@renovatebot/pep440";
import { attempt } from "es-toolkit";
import { ApiError } from "../../../shared/errors.ts";
import { clip } from "../../../shared/text.ts";
import { PYTHON_VERSION } from "../contract/python.ts";
import { normalizeName } from "../contract/wheel.ts";
import { markerHolds } from "./markers.ts";

export interface Requirement {
  name: string;
  extras: string[];
  /** Empty for any version. */
  specifier: string;
}

const REQUIREMENT = /^([a-z\d][\w.-]*)(?:\[([\w.,-]*)\])?(?:\(([^()]*)\)|([<>=!~].*))?$/i;

function unreadable(text: string, source: string | undefined): ApiError {
  const quoted = `"${clip(text, 200)}"`;
  return new ApiError(
    "invalid_request",
    source
      ? `${source} depends on ${quoted}, which is not a name with versions. Addresses are not followed.`
      : `${quoted} is not a package's name. Write it as netaddr, netaddr==1.3.0 or "jinja2[i18n]>=3".`,
  );
}

/** Gives nothing if its marker rules it out. `source` names the package that has it, whose `extras` are wanted. */
export function parseRequirement(text: string, source?: string, extras = [""]): Requirement | undefined {
  const [body = "", ...rest] = text.split(";");
  const [, applies] = attempt(
    () => rest.length === 0 || extras.some((extra) => markerHolds(rest.join(";"), extra)),
  );
  if (applies === false) return undefined;
  const [, name, wanted = "", enclosed, bare] =
    REQUIREMENT.exec(body.trim().replace(/ *([[\](),<>=!~]) */g, "$1")) ?? [];
  const specifier = (enclosed ?? bare ?? "").replace(/,$/, "");
  if (!applies || !name || !validRange(specifier)) throw unreadable(text, source);
  return {
    name: normalizeName(name),
    extras: wanted.split(",").filter(Boolean).map(normalizeName),
    specifier,
  };
}

export const allows = (specifier: string, version: string): boolean =>
  satisfies(version, specifier, { prereleases: true });

/** As in pip, a `Requires-Python` that cannot be read rules nothing out. */
export const runsHere = (requiresPython: string | null | undefined): boolean =>
  !requiresPython || !validRange(requiresPython) || allows(requiresPython, PYTHON_VERSION);
