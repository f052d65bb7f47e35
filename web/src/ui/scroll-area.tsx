import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";

export function ScrollArea({ className, ...props }: ComponentProps<"div">): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: without focus, a keyboard cannot scroll it in Safari
    <div tabIndex={0} className={clsx("relative overflow-auto -outline-offset-2", className)} {...props} />
  );
}
