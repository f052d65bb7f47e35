import { FoldVertical, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../src/shared/common.ts";
import { countShortened, describeRecord, type Summary } from "../../../src/shared/summaries.ts";
import { Badge } from "../ui/badge.tsx";
import { Disclosure } from "../ui/disclosure.tsx";

const TEXT = "wrap-anywhere whitespace-pre-wrap";

function Part({ title, hint, children }: { title: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col gap-1.5">
      <p className="font-medium">
        {title} {hint && <span className="ml-1.5 font-normal text-muted text-xs">{hint}</span>}
      </p>
      {children}
    </div>
  );
}

function Records({
  title,
  records,
  leftOut,
}: {
  title: string;
  records: JsonObject[];
  leftOut: number;
}): ReactNode {
  const { t } = useTranslation("summary");
  if (records.length + leftOut === 0) return null;
  return (
    <Part title={title} hint={leftOut > 0 ? t("leftOut", { count: leftOut }) : undefined}>
      <p className={`${TEXT} font-mono text-muted text-xs leading-5`}>
        {records.map(describeRecord).join("\n")}
      </p>
    </Part>
  );
}

/** Stands where the model's view of the chat begins, and opens to what it has of the rest. Notes may repeat a tool's text, so they stay plain text. */
export default function SummaryMarker({ summary }: { summary: Summary }): ReactNode {
  const { t } = useTranslation("summary");
  const { status, notice, message_count, user_messages, notes, changes, handles, left_out } = summary;
  const shortened = countShortened(summary);
  return (
    <div className="border-y border-dashed py-1">
      <Disclosure
        summaryClassName="text-muted hover:text-ink"
        summary={
          <>
            {status === "complete" ? <FoldVertical /> : <TriangleAlert className="text-caution" />}
            <span>{t(status, { count: message_count })}</span>
            {shortened > 0 && <Badge tone="caution">{t("shortenedBadge")}</Badge>}
          </>
        }
      >
        <section aria-label={t("title")} className="mt-1 mb-2 ml-2 flex flex-col gap-4 border-l pl-4">
          <p className="text-muted">{t("about")}</p>
          {notice && <p className={TEXT}>{notice}</p>}
          {notes && (
            <Part title={t("notes")} hint={t("notesHint")}>
              <p className={`${TEXT} leading-6`}>{notes}</p>
            </Part>
          )}
          {user_messages.length + shortened > 0 && (
            <Part title={t("words")} hint={shortened > 0 ? t("shortened", { count: shortened }) : undefined}>
              {user_messages.map(({ text }, at) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: they have no ids, and never move
                <p key={at} className={`${TEXT} rounded-lg bg-panel px-3 py-1.5`}>
                  {text}
                </p>
              ))}
            </Part>
          )}
          <Records title={t("changes")} records={changes} leftOut={left_out.changes} />
          <Records title={t("handles")} records={handles} leftOut={left_out.handles} />
        </section>
      </Disclosure>
    </div>
  );
}
