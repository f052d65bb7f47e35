import { lazy, type ReactNode, Suspense } from "react";
import type { Summary } from "../../../src/shared/summaries.ts";

const Marker = lazy(() => import("./summary-marker.tsx"));

/** Few chats are long enough to have a summary, so its marker is loaded only for those. */
export function SummaryMarker({ summary }: { summary: Summary }): ReactNode {
  return (
    <Suspense>
      <Marker summary={summary} />
    </Suspense>
  );
}
