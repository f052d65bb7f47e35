import { isEmptyObject } from "es-toolkit";
import { t } from "i18next";
import { type ComponentProps, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { readDraft, useDraft, writeDraft } from "../lib/drafts.ts";
import { type Control, controlsOf, readControl, setControl } from "../lib/form-controls.ts";
import { type Fields, onFields } from "../lib/forms.ts";
import type { PathPrefix } from "../lib/queries.ts";
import { refresh, untilShown } from "../lib/queries.ts";
import { Button } from "./button.tsx";
import { FormErrorContext } from "./errors.tsx";
import { Notice } from "./notice.tsx";

/** Something on the server that a form edits, and that another tab may change meanwhile. */
export interface Editing {
  /** What the fields start from, as JSON. It comes from a query under `path`. */
  saved: unknown;
  path?: PathPrefix;
  params?: Record<string, string>;
}

interface Stored {
  /** Only the fields that the user changed, so that the others follow what is saved. */
  values: Record<string, string>;
  /** What was saved when they began. */
  base: string;
}

export interface FormDraft {
  id: string;
  /** Changes when the fields must start again from what is saved. */
  version: string;
  base: string;
  isRestored: boolean;
  discard(): void;
  /** Throws if the saved value has changed since the edit began. A second call passes, so that the user can save over it. */
  requireUnchanged(saved: unknown): void;
  /** Saves unless someone else has since the edit began, and then drops the draft. */
  save<Result>(send: () => Promise<Result>): Promise<Result>;
}

export const editConflict = (): Error => new Error(t("editConflict"));

export const hasFormDraft = (name: string): boolean => readDraft(`form/${name}`) !== undefined;

/** Goes with a `DraftForm`. `name` tells this form's draft from all others. */
export function useFormDraft(name: string, editing?: Editing): FormDraft {
  const id = `form/${name}`;
  const base = JSON.stringify(editing?.saved ?? null);
  const [hasDraft] = useDraft(id);
  const [wasRestored, setRestored] = useState(() => hasFormDraft(name));
  const [discards, setDiscards] = useState(0);
  const latest = useRef(editing?.saved);
  useLayoutEffect(() => {
    latest.current = editing?.saved;
  });

  function discard(): void {
    writeDraft(id, undefined);
    setRestored(false);
    setDiscards((count) => count + 1);
  }

  function requireUnchanged(saved: unknown): void {
    const draft = readDraft<Stored>(id);
    const now = JSON.stringify(saved ?? null);
    if (now === (draft?.base ?? base)) return;
    writeDraft<Stored>(id, { values: draft?.values ?? {}, base: now });
    throw editConflict();
  }

  async function save<Result>(send: () => Promise<Result>): Promise<Result> {
    if (editing?.path) {
      await refresh(editing.path, editing);
      await untilShown();
      requireUnchanged(latest.current);
    }
    const result = await send();
    discard();
    return result;
  }

  const isRestored = wasRestored && hasDraft !== undefined;
  return { id, version: `${discards}/${base}`, base, isRestored, discard, requireUnchanged, save };
}

interface DraftFormProps extends Omit<ComponentProps<"form">, "onSubmit" | "onReset"> {
  draft: FormDraft;
  /** Why the last submission was refused. Each field shows the part that is about it. */
  error?: unknown;
  onSubmit(fields: Fields): void;
  /** For fields whose values are held above the form: puts them back to what is saved. */
  onReset?(): void;
  /** Stays as it is, and so keeps the focus, when the fields start again. */
  footer?: ReactNode;
}

/** A form whose named fields, passwords apart, outlast Escape, Back and a reload. */
export function DraftForm({
  draft,
  error,
  onSubmit,
  onReset,
  onChange,
  footer,
  children,
  ...props
}: DraftFormProps): ReactNode {
  const { t } = useTranslation();
  const { id, version, base } = draft;
  const form = useRef<HTMLFormElement>(null);
  const [initial] = useState(() => new WeakMap<Control, string>());
  const [edits, setEdits] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: it is for each time that the fields start again
  useLayoutEffect(() => {
    const element = form.current as HTMLFormElement;
    function restore(): void {
      for (const control of controlsOf(element).filter((each) => each.isConnected && !initial.has(each))) {
        initial.set(control, readControl(control));
        const kept = readDraft<Stored>(id)?.values[control.name];
        if (kept !== undefined) setControl(control, kept);
      }
    }
    onReset?.();
    // After this render, so that React handles each change before the next. One field can bring up others.
    queueMicrotask(restore);
    const observer = new MutationObserver(restore);
    observer.observe(element, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, [id, version]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: it is for each edit, once that has been drawn
  useLayoutEffect(() => {
    if (edits === 0 || !form.current) return;
    const before = readDraft<Stored>(id);
    const values = { ...before?.values };
    for (const control of controlsOf(form.current).filter((each) => initial.has(each))) {
      if (readControl(control) === initial.get(control)) delete values[control.name];
      else values[control.name] = readControl(control);
    }
    writeDraft<Stored>(id, isEmptyObject(values) ? undefined : { values, base: before?.base ?? base });
  }, [edits]);

  return (
    <form
      ref={form}
      onSubmit={onFields(onSubmit)}
      onChange={(event) => {
        setEdits((count) => count + 1);
        onChange?.(event);
      }}
      {...props}
    >
      <FormErrorContext key={version} value={error}>
        {children}
      </FormErrorContext>
      {/* After the fields, or a dialog would open with the focus on Discard. */}
      {draft.isRestored && (
        <Notice action={<Button onClick={draft.discard}>{t("discardDraft")}</Button>}>
          {t("draftRestored")}
        </Notice>
      )}
      {footer}
    </form>
  );
}
