import { createContext, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Issue } from "../../../src/shared/errors.ts";
import type { Me } from "../../../src/shared/tenants.ts";
import { ME_KEY, queryClient } from "../lib/api.ts";
import { type ErrorKind, type Explanation, explainError, type RefusedField } from "../lib/errors.ts";
import type { Control } from "../lib/form-controls.ts";
import { MeContext } from "../lib/me.ts";
import { Notice } from "./notice.tsx";
import { Slot } from "./slot.tsx";

/** Why the form around a field was last refused. The field shows the part that is about it. */
export const FormErrorContext = createContext<unknown>(undefined);

/** A field may be named after any part of the path, such as `secret` for `auth.secret`. */
export const isAbout = ({ path }: Issue, name: string | undefined): boolean =>
  name !== undefined && path.includes(name);

interface ErrorTextProps extends Omit<Explanation, "detail"> {
  detail?: ReactNode;
}

/** An error's text, with the server's English sentence folded under it. */
export function ErrorText({ text, detail, isDetailNeeded }: ErrorTextProps): ReactNode {
  const { t } = useTranslation("errors");
  return (
    <>
      {text}
      {detail && (
        <details open={isDetailNeeded} className="mt-1 text-[13px] text-muted">
          <summary className="cursor-pointer">{t("details")}</summary>
          <p lang="en" className="wrap-anywhere whitespace-pre-wrap">
            {detail}
          </p>
        </details>
      )}
    </>
  );
}

/** The modules' links for this kind of error. They need a sign-in, and a toast is drawn outside the page that has it. */
export function Remedy({ kind }: { kind: ErrorKind | undefined }): ReactNode {
  const me = queryClient.getQueryData<Me | null>(ME_KEY);
  return (
    kind &&
    me && (
      <MeContext value={me}>
        <Slot name="errorRemedy" props={{ kind }} />
      </MeContext>
    )
  );
}

/** Shows any error in the page's language. In a form or a dialog, it names refused fields by their labels. */
export function ErrorNotice({ error, action }: { error: unknown; action?: ReactNode }): ReactNode {
  // Draws it again when the language changes.
  useTranslation();
  const [element, setElement] = useState<HTMLElement | null>(null);
  const fields =
    element?.closest("form, [role=dialog]")?.querySelectorAll<Control>("input, textarea, select") ?? [];
  function fieldOf(issue: Issue): RefusedField | undefined {
    const field = [...fields].find(({ name }) => isAbout(issue, name));
    const label = field?.labels?.[0]?.textContent;
    return label ? { label, accepts: field.dataset.accepts } : undefined;
  }
  const explanation = explainError(error, fieldOf);
  return (
    <Notice
      ref={setElement}
      isError
      action={
        <>
          <Remedy kind={explanation.kind} />
          {action}
        </>
      }
    >
      <ErrorText {...explanation} />
    </Notice>
  );
}
