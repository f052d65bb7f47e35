import { clsx } from "clsx";
import { Info } from "lucide-react";
import type { ReactNode, Ref } from "react";

interface NoticeProps {
  ref?: Ref<HTMLDivElement>;
  isError?: boolean;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ ref, isError, action, children }: NoticeProps): ReactNode {
  return (
    <div
      ref={ref}
      role={isError ? "alert" : "status"}
      className={clsx(
        "flex flex-wrap items-center gap-2.5 rounded-xl border px-3.5 py-2.5",
        isError ? "border-danger/30 bg-danger/5 text-danger" : "bg-panel text-muted",
      )}
    >
      <Info />
      <div className="wrap-anywhere flex-1 basis-48">{children}</div>
      {action && <div className="flex flex-wrap gap-2 text-ink empty:hidden">{action}</div>}
    </div>
  );
}
