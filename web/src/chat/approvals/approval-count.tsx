import type { ReactNode } from "react";
import { useApprovals } from "./queries.ts";

export function ApprovalCount(): ReactNode {
  const { data, hasNextPage } = useApprovals();
  if (!data?.length) return null;
  return (
    <span className="ml-auto min-w-5 rounded-full bg-action px-1.5 text-center font-medium text-white text-xs leading-5">
      {data.length}
      {hasNextPage && "+"}
    </span>
  );
}
