import { yaml } from "@codemirror/lang-yaml";
import { useMutation } from "@tanstack/react-query";
import { isEmptyObject, omit, pickBy } from "es-toolkit";
import { FilePlus, Trash2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { MANIFEST_FILE } from "../../../src/modules/agents/contract/package-layout.ts";
import type { InstallPlan, NewPackage } from "../../../src/modules/agents/contract/packages.ts";
import { starterFiles } from "../../../src/modules/agents/contract/starter-files.ts";
import { type PackageFiles, SKILL_FILE } from "../../../src/shared/package-files.ts";
import type { Package } from "../../../src/shared/packages.ts";
import { SOURCE, useDraft } from "../lib/drafts.ts";
import type { Fields } from "../lib/forms.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { goTo } from "../lib/navigation.ts";
import { refresh, useGet, useList } from "../lib/queries.ts";
import { showError } from "../lib/toasts.ts";
import { Button, IconButton, LINK_BUTTON } from "../ui/button.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Field, SelectField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { SourceEditor } from "../ui/source-editor.tsx";
import { checkPackage, installPackage } from "./packages.ts";
import { PlanDialog, Problems, ToolList } from "./plan-dialog.tsx";

const YAML = yaml();

interface Draft {
  /** Only the files that were changed, so that the others follow what is saved. A deleted one is null. */
  changed: Record<string, string | null>;
  /** The saved version that the edit began from. */
  updated_at?: string;
}

const filesOf = (initial: PackageFiles, draft: Draft | undefined): PackageFiles =>
  pickBy({ ...initial, ...draft?.changed }, (text) => text !== null) as PackageFiles;

function AddFile({ files, onAdd }: { files: PackageFiles; onAdd(path: string): void }): ReactNode {
  const { t } = useTranslation("agents");
  async function add({ path = "" }: Fields): Promise<void> {
    if (Object.hasOwn(files, path)) throw new Error(t("fileExists"));
    onAdd(path);
  }
  return (
    <DialogButton
      icon={FilePlus}
      title={t("addFile")}
      description={t("addFileText")}
      submitLabel={t("add")}
      onSubmit={add}
    >
      <Field
        label={t("path")}
        name="path"
        required
        maxLength={200}
        pattern="[^.\/].*\.(md|txt)"
        defaultValue="references/notes.md"
      />
    </DialogButton>
  );
}

function AvailableTools(): ReactNode {
  const { t } = useTranslation("agents");
  const tools = useList("/tools");
  return (
    <Disclosure
      summary={t("availableTools")}
      suggestOpen={false}
      summaryClassName="text-muted hover:text-ink"
    >
      <div className="mt-2">
        <Loaded query={tools}>{(items) => <ToolList tools={items} />}</Loaded>
      </div>
    </Disclosure>
  );
}

interface EditorProps {
  draftId: string;
  /** What the draft starts from. */
  initial: PackageFiles;
  saved?: Package;
}

function Editor({ draftId, initial, saved }: EditorProps): ReactNode {
  const { t } = useTranslation("agents");
  const canChange = isAdmin(useMe());
  const [draft, setDraft] = useDraft<Draft>(`${SOURCE}package/${draftId}`);
  const files = filesOf(initial, draft);
  const { updated_at } = draft ?? saved ?? {};
  const hasMovedOn = updated_at !== saved?.updated_at;
  const mainFile = MANIFEST_FILE in initial ? MANIFEST_FILE : SKILL_FILE;
  const [chosen, choose] = useState<string>();
  const file = chosen && chosen in files ? chosen : mainFile;
  const opener = useRef<HTMLButtonElement>(null);
  const check = useMutation({
    async mutationFn(given: NewPackage) {
      if (saved) await refresh("/packages/{package}", { params: { package: saved.name } });
      return checkPackage(given);
    },
    onSuccess: ({ problems }) => choose(problems[0]?.file ?? file),
    onError: showError,
  });
  const body: NewPackage = { files, folder: saved?.name, source: "user" };

  function setFiles(next: PackageFiles): void {
    const paths = Object.keys({ ...initial, ...next }).filter((path) => next[path] !== initial[path]);
    const changed = Object.fromEntries(paths.map((path) => [path, next[path] ?? null]));
    setDraft(isEmptyObject(changed) ? undefined : { changed, updated_at });
  }

  async function save({ name, replaces }: InstallPlan): Promise<void> {
    await installPackage({
      ...body,
      updated_at: name === saved?.name ? updated_at : (replaces?.updated_at ?? null),
    });
    setDraft(undefined);
    goTo("/agents");
  }

  function addFile(path: string): void {
    setFiles({ ...files, [path]: "" });
    choose(path);
  }

  const plan = check.data?.plan;
  const options = Object.keys(files).map((path) => ({ value: path, label: path }));
  return (
    <div className="grid min-w-0 grid-cols-1 gap-3">
      {canChange && saved?.source === "managed" && <Notice>{t("editsManaged")}</Notice>}
      <div className="flex items-end gap-1.5">
        <div className="min-w-0 flex-1">
          <SelectField
            label={t("file")}
            value={file}
            options={options}
            onChange={({ target }) => choose(target.value)}
          />
        </div>
        {canChange && <AddFile files={files} onAdd={addFile} />}
        {canChange && (
          <IconButton
            icon={Trash2}
            label={t("deleteFile")}
            disabled={file === mainFile}
            onClick={() => setFiles(omit(files, [file]))}
          />
        )}
      </div>
      <div className="flex h-[50dvh] flex-col">
        <SourceEditor
          key={file}
          file={file}
          language={file === MANIFEST_FILE ? YAML : undefined}
          text={files[file] ?? ""}
          problems={check.data?.problems}
          isReadOnly={!canChange}
          onChange={(text) => setFiles({ ...files, [file]: text })}
        />
      </div>
      <Problems problems={check.data?.problems ?? []} />
      {draft && hasMovedOn && (
        <Notice
          isError
          action={
            <Button
              onClick={() => {
                setDraft({ ...draft, updated_at: saved?.updated_at });
                check.reset();
              }}
            >
              {t("keepMine")}
            </Button>
          }
        >
          {t("movedOn", { files: Object.keys(draft.changed).join(", ") })}
        </Notice>
      )}
      {canChange && (
        <div className="flex justify-end gap-2">
          <Button
            disabled={!draft}
            onClick={() => {
              setFiles(initial);
              check.reset();
            }}
          >
            {t("discard")}
          </Button>
          <Button
            ref={opener}
            variant="primary"
            disabled={hasMovedOn || (saved && !draft)}
            busy={check.isPending}
            onClick={() => check.mutate(body)}
          >
            {t("checkAndSave")}
          </Button>
        </div>
      )}
      {plan && !hasMovedOn && (
        <PlanDialog plan={plan} opener={opener} onConfirm={() => save(plan)} onClose={check.reset} />
      )}
      <AvailableTools />
    </div>
  );
}

function EditorPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const { t } = useTranslation("agents");
  const back = (
    <Link href="/agents" className={LINK_BUTTON}>
      {t("all")}
    </Link>
  );
  return (
    <Page title={title} actions={back}>
      {children}
    </Page>
  );
}

export function NewPackageEditor({ kind }: { kind: Package["kind"] }): ReactNode {
  const { t } = useTranslation("agents");
  return (
    <EditorPage title={t(`new_${kind}`)}>
      <Editor draftId={`new/${kind}`} initial={starterFiles(kind, `my-${kind}`)} />
    </EditorPage>
  );
}

export function SavedPackageEditor({ name }: { name: string }): ReactNode {
  const query = useGet("/packages/{package}", { params: { package: name } });
  return (
    <EditorPage title={name}>
      <Loaded query={query}>
        {(saved) => <Editor draftId={name} initial={saved.files} saved={saved} />}
      </Loaded>
    </EditorPage>
  );
}
