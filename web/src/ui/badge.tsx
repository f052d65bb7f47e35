import { clsx } from "clsx";
import type { ReactNode } from "react";

const TONES = {
  plain: "text-muted",
  good: "border-good/30 text-good",
  caution: "border-caution/40 text-caution",
  danger: "border-danger/30 text-danger",
};

export function Badge({
  tone = "plain",
  children,
}: {
  tone?: keyof typeof TONES;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={clsx("whitespace-nowrap rounded-full border px-2 py-px font-medium text-xs", TONES[tone])}
    >
      {children}
    </span>
  );
}
