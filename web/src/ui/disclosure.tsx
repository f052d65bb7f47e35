import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import { type ReactNode, useState } from "react";

interface DisclosureProps {
  summary: ReactNode;
  /** Whether it is open, until the reader opens or closes it by hand. */
  suggestOpen?: boolean;
  summaryClassName?: string;
  children: ReactNode;
}

export function Disclosure({
  summary,
  suggestOpen = false,
  summaryClassName,
  children,
}: DisclosureProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? suggestOpen;
  return (
    <Collapsible.Root open={open} onOpenChange={setChosen} className="min-w-0">
      <Collapsible.Trigger
        className={clsx("flex max-w-full items-center gap-2 rounded-lg py-1.5 text-left", summaryClassName)}
      >
        {summary}
        <ChevronRight className={clsx("size-3.5 text-muted transition-transform", open && "rotate-90")} />
      </Collapsible.Trigger>
      <Collapsible.Content>{children}</Collapsible.Content>
    </Collapsible.Root>
  );
}
