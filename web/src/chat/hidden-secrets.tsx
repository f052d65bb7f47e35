import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { countHidden, hiddenAt } from "../../../src/shared/secrets/placeholder.ts";

/** Says which secrets the server took out of a message or a result. `total` counts those past the part that is shown. */
export function HiddenSecrets({ text, total }: { text: string; total?: unknown }): ReactNode {
  const { t } = useTranslation("chat");
  const count = Math.max(countHidden(text), Number(total) || 0);
  if (count === 0) return null;
  return (
    <p className="wrap-anywhere flex gap-1.5 text-muted text-xs leading-4">
      <EyeOff className="size-4" />
      <span>
        {t("secretsHidden", { count })} <span className="font-mono">{hiddenAt(text).join(", ")}</span>
      </span>
    </p>
  );
}
