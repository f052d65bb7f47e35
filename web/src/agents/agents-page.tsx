import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import type { PackageSummary } from "../../../src/shared/packages.ts";
import { dotted, formatTime } from "../lib/format.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { useGet, useList } from "../lib/queries.ts";
import { Badge } from "../ui/badge.tsx";
import { LINK_BUTTON } from "../ui/button.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Loaded, LoadedList } from "../ui/loaded.tsx";
import { Page, Section, SectionRow } from "../ui/page.tsx";
import { InstallFolder } from "./install-folder.tsx";
import { NewPackageEditor, SavedPackageEditor } from "./package-editor.tsx";
import { editorPath, removePackage } from "./packages.ts";

function OwnRow({ summary }: { summary: PackageSummary }): ReactNode {
  const { t } = useTranslation("agents");
  const canChange = isAdmin(useMe());
  const { name, kind, source, version, description, origin, updated_at } = summary;
  return (
    <SectionRow
      label={
        <>
          {name}
          <Badge>{t(`kind_${kind}`)}</Badge>
          <Badge>{dotted(t(`source_${source}`), version)}</Badge>
        </>
      }
      detail={
        <>
          <p className="line-clamp-3">{description}</p>
          {dotted(origin, formatTime(updated_at))}
        </>
      }
    >
      <Link href={editorPath(name)} className={LINK_BUTTON}>
        {t(canChange ? "edit" : "view")}
      </Link>
      {canChange && (
        <DialogButton
          icon={Trash2}
          title={t("removeTitle", { name })}
          description={t(`removeText_${kind}`)}
          submitLabel={t("remove")}
          isDestructive
          onSubmit={() => removePackage(name)}
        />
      )}
    </SectionRow>
  );
}

function Overview(): ReactNode {
  const { t } = useTranslation(["agents", "common"]);
  const canChange = isAdmin(useMe());
  const own = useList("/packages");
  const agents = useGet("/agents");
  const actions = (
    <div className="flex flex-wrap gap-1.5">
      <InstallFolder />
      {(["skill", "agent"] as const).map((kind) => (
        <Link key={kind} href={`/agents?new=${kind}`} className={LINK_BUTTON}>
          {t(`new_${kind}`)}
        </Link>
      ))}
    </div>
  );
  return (
    <Page title={t("agents")}>
      <Section
        title={t("own")}
        description={t(canChange ? "ownText" : "adminsOnly")}
        action={canChange && actions}
      >
        <LoadedList list={own} empty={t("noneOwn")}>
          {(items) => items.map((summary) => <OwnRow key={summary.name} summary={summary} />)}
        </LoadedList>
      </Section>
      <Section title={t("builtIn")} description={t("builtInText")}>
        <Loaded query={agents}>
          {(all) =>
            all
              .filter(({ source }) => source === "builtin")
              .map(({ id, name, description, version }) => (
                <SectionRow key={id} label={name} detail={description}>
                  <Badge>{dotted(id, version)}</Badge>
                </SectionRow>
              ))
          }
        </Loaded>
      </Section>
    </Page>
  );
}

export default function AgentsPage(): ReactNode {
  const [params] = useSearchParams();
  const name = params.get("edit");
  const kind = params.get("new");
  if (name) return <SavedPackageEditor key={name} name={name} />;
  return kind === "agent" || kind === "skill" ? <NewPackageEditor key={kind} kind={kind} /> : <Overview />;
}
