import { clsx } from "clsx";
import { CircleHelp, TriangleAlert, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Proposal } from "../../../../src/shared/approvals.ts";
import { revealHidden } from "../../lib/json.ts";
import { Badge } from "../../ui/badge.tsx";

// What is said of a write wherever it is shown: in a review, in a plan, or once it is sent.

export function RequestLine({ method, url }: { method: string; url: string }): ReactNode {
  return (
    <span className="flex items-baseline gap-2 font-mono text-[13px]">
      <Badge tone={method === "DELETE" ? "danger" : "caution"}>{method}</Badge>{" "}
      <span className="wrap-anywhere min-w-0">{url}</span>
    </span>
  );
}

interface WriteHeadingProps {
  /** The target in a person's words, or a plan's title. Without one, the request is the heading. */
  title: string | null | undefined;
  request?: { method: string; url: string };
  isUndo: boolean;
  /** Goes at the end of the first line. */
  status?: ReactNode;
  facts: string;
  as?: "h2" | "h3";
}

export function WriteHeading({
  title,
  request,
  isUndo,
  status,
  facts,
  as: Heading = "h2",
}: WriteHeadingProps): ReactNode {
  const { t } = useTranslation("approvals");
  const line = request && <RequestLine method={request.method} url={request.url} />;
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex flex-wrap items-baseline gap-x-2 gap-y-1">
        <Heading className="wrap-anywhere min-w-0 flex-1 basis-44 font-semibold text-[15px]">
          {title ? revealHidden(title) : line}
        </Heading>
        {isUndo && <Badge>{t("isUndo")}</Badge>}
        {status}
      </div>
      {title && line}
      <p className="wrap-anywhere text-[13px] text-muted">{facts}</p>
    </div>
  );
}

export function Warnings({ title, items = [] }: { title: string; items: string[] | undefined }): ReactNode {
  if (items.length === 0) return null;
  return (
    <div className="rounded-xl border border-caution/40 px-3.5 py-2.5">
      <p className="flex gap-2 font-medium text-caution">
        <TriangleAlert className="mt-0.5" />
        {title}
      </p>
      <ul className="wrap-anywhere mt-1 max-w-full list-disc pl-6">
        {[...new Set(items)].map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </div>
  );
}

/** Says beforehand whether a write can be undone. It says nothing if the proposal does not. */
export function UndoOutlook({ can_undo, undo_note }: Pick<Proposal, "can_undo" | "undo_note">): ReactNode {
  const { t } = useTranslation("approvals");
  if (can_undo === undefined) return null;
  const [Icon, text] =
    can_undo === null
      ? [CircleHelp, t("mayUndo")]
      : can_undo
        ? [Undo2, t("canUndo")]
        : [TriangleAlert, t("cannotUndo")];
  return (
    <p className={clsx("wrap-anywhere flex gap-2", can_undo === false ? "text-danger" : "text-muted")}>
      <Icon className="mt-0.5" />
      <span>
        <span className="font-medium">{text}</span> {undo_note}
      </span>
    </p>
  );
}
