import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type {
  CheckResult,
  HealthReport,
  Profile,
  Verdict,
} from "../../../../src/modules/network/contract/health-profiles.ts";
import { dotted } from "../../lib/format.ts";
import { useCanWrite } from "../../lib/me.ts";
import { change, useGet, useList } from "../../lib/queries.ts";
import { Badge } from "../../ui/badge.tsx";
import { LINK_BUTTON } from "../../ui/button.tsx";
import { DataTable } from "../../ui/data-table.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Section } from "../../ui/page.tsx";
import { ProfileEditor } from "./profile-editor.tsx";

const TONES = {
  failing: "danger",
  error: "danger",
  no_data: "caution",
  stale: "caution",
  healthy: "good",
} as const;

function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  const { t } = useTranslation("health");
  return <Badge tone={TONES[verdict]}>{t(`verdict_${verdict}`)}</Badge>;
}

function CheckView({ check }: { check: CheckResult }): ReactNode {
  const { t } = useTranslation("health");
  const { name, severity, verdict, columns, rows, complete, gaps, error } = check;
  const notes = [
    ...gaps.map(({ message }) => message),
    error,
    !complete && t("firstRows", { count: rows.length }),
  ];
  return (
    <div className="grid grid-cols-1 gap-2 p-4">
      <div className="flex items-center gap-2">
        <h3 className="wrap-anywhere font-medium">{name}</h3>
        <span className="flex-1 text-muted text-xs">{t(`severity_${severity}`)}</span>
        <VerdictBadge verdict={verdict} />
      </div>
      {rows.length > 0 && (
        <div className="overflow-hidden rounded-lg border">
          <DataTable columns={columns} rows={rows} part={complete ? undefined : {}} />
        </div>
      )}
      {notes.filter(Boolean).map((note) => (
        <p key={String(note)} className="wrap-anywhere text-[13px] text-muted">
          {note}
        </p>
      ))}
    </div>
  );
}

function Basis({ sample, collected }: HealthReport): ReactNode {
  const { t, i18n } = useTranslation("health");
  const format = new Intl.DateTimeFormat(i18n.language, { dateStyle: "medium", timeStyle: "short" });
  const time = collected && format.formatRange(new Date(collected.from), new Date(collected.to));
  const text = dotted(sample && t("sample"), time !== null && t("collected", { time }));
  return text && <p className="px-4 py-3 text-[13px] text-muted">{text}</p>;
}

function ProfileSection({ profile }: { profile: Profile }): ReactNode {
  const { t } = useTranslation(["health", "common"]);
  const canWrite = useCanWrite();
  const { name, description, builtin } = profile;
  const report = useGet("/health-profiles/{profile}/report", { params: { profile: name } });
  const actions = (
    <div className="flex items-center gap-1.5">
      {report.data && (
        <>
          <VerdictBadge verdict={report.data.verdict} />
          <a
            href={`data:text/markdown;charset=utf-8,${encodeURIComponent(report.data.markdown)}`}
            download={`${name}.md`}
            className={LINK_BUTTON}
          >
            {t("report")}
          </a>
        </>
      )}
      {canWrite && <ProfileEditor profile={profile} />}
      {canWrite && !builtin && (
        <DialogButton
          icon={Trash2}
          title={t("delete", { name })}
          description={t("deleteText")}
          submitLabel={t("common:delete")}
          isDestructive
          onSubmit={() => change("DELETE", "/health-profiles/{profile}", { params: { profile: name } })}
        />
      )}
    </div>
  );
  return (
    <Section title={name} description={description} action={actions}>
      <Loaded query={report}>
        {(data) => (
          <>
            <Basis {...data} />
            {data.checks.map((check) => (
              <CheckView key={check.name} check={check} />
            ))}
          </>
        )}
      </Loaded>
    </Section>
  );
}

export default function HealthPage(): ReactNode {
  const { t } = useTranslation("health");
  const canWrite = useCanWrite();
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <p className="flex-1 basis-56 text-muted">{t("intro")}</p>
        {canWrite && <ProfileEditor />}
      </div>
      <Loaded query={useList("/health-profiles")}>
        {(profiles) => profiles.map((profile) => <ProfileSection key={profile.name} profile={profile} />)}
      </Loaded>
    </>
  );
}
