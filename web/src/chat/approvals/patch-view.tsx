import { clsx } from "clsx";
import type { ReactNode } from "react";
import { revealHidden } from "../../lib/json.ts";
import { ScrollArea } from "../../ui/scroll-area.tsx";

const TINTS: Record<string, string> = {
  "+": "bg-good/6 text-good",
  "-": "bg-danger/6 text-danger",
  "@": "bg-panel text-muted",
};

/** The hunks of a unified diff. Long lines wrap, so that no part of a change is out of sight. */
export function PatchView({ patch }: { patch: string }): ReactNode {
  const lines = revealHidden(patch).replace(/\n$/, "").split("\n");
  return (
    <ScrollArea className="max-h-112">
      <pre className="wrap-anywhere whitespace-pre-wrap font-mono leading-relaxed">
        {lines.map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and never move
          <span key={index} className={clsx("block pr-3 pl-5 -indent-2", TINTS[line.charAt(0)])}>
            {line || " "}
          </span>
        ))}
      </pre>
    </ScrollArea>
  );
}
