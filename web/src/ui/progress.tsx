import { clsx } from "clsx";
import type { ReactNode } from "react";

interface ProgressProps {
  label: string;
  /** From 0 to 1. At 1 the bar pulses, since the server still has its part to do. */
  share: number;
  className?: string;
}

export function Progress({ label, share, className }: ProgressProps): ReactNode {
  const percent = Math.round(share * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={clsx("h-1.5 shrink-0 overflow-hidden rounded-full bg-wash", className)}
    >
      <div
        style={{ width: `${percent}%` }}
        className={clsx("h-full bg-action transition-[width]", share >= 1 && "motion-safe:animate-pulse")}
      />
    </div>
  );
}
