import { useTranslation } from "react-i18next";
import type { AuditEventTypes } from "../../../../src/shared/audit.ts";
import { registered } from "../../lib/module.ts";
import strings from "../locales/audit.en.ts";

type CoreKey = `event_${AuditEventTypes["core"]}`;

const CORE_KEYS = Object.keys(strings satisfies Record<CoreKey, string>).filter((key): key is CoreKey =>
  key.startsWith("event_"),
);

/** The name of each type of audit event: the core's, and then the modules'. */
export function useEventTypeNames(): Map<string, string> {
  const { t } = useTranslation();
  return new Map([
    ...CORE_KEYS.map((key) => [key.replace("event_", ""), t(key, { ns: "audit" })] as const),
    ...registered("auditEvents")
      .flatMap((labels) => Object.entries(labels))
      .map(([type, label]) => [type, label(t)] as const),
  ]);
}
