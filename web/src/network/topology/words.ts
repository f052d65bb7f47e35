// Links and losses in the reader's language.
import type { TFunction } from "i18next";
import type { Link, Remainder } from "../../../../src/modules/network/contract/topology.ts";
import { dotted, formatTime } from "../../lib/format.ts";

type T = TFunction<"topology">;

const NAMES_LISTED = 60;

export const linkName = (link: Link): string =>
  [link.device, link.interface, "–", link.peer, link.peer_interface].filter(Boolean).join(" ");

/** Why a link is not up, and when it was last seen. */
export const evidenceOf = (t: T, { reason, reported_by, last_seen }: Link): string =>
  dotted(
    reason && t(`reason_${reason}`, { device: reported_by }),
    last_seen && Date.parse(last_seen) > 0 && t("lastSeen", { time: formatTime(last_seen) }),
  );

export const restOf = (t: T, { devices: [device = ""], count }: Remainder): string =>
  count > 1 ? t("andOthers", { device, count: count - 1 }) : device;

export function lossOf(t: T, count: number, remainder: Remainder): string {
  if (count === 0) return t("nothingCutOff");
  if (remainder.kind === "each_other") return t("cutOffFromEachOther", { count });
  return t("cutOffFrom", { count, rest: restOf(t, remainder) });
}

export const listOf = (names: string[], count = names.length): string =>
  names.slice(0, NAMES_LISTED).join(", ") + (count > Math.min(names.length, NAMES_LISTED) ? ", …" : "");
