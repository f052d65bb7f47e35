import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { type Fields, onFields } from "../../lib/forms.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice, FormErrorContext } from "../../ui/errors.tsx";
import { Logo } from "../../ui/logo.tsx";
import { Notice } from "../../ui/notice.tsx";
import { LanguageChoice } from "./language-choice.tsx";

interface SignInLayoutProps {
  title: string;
  text?: string;
  children: ReactNode;
}

/** The frame of the pages that lead into the app. */
export function SignInLayout({ title, text, children }: SignInLayoutProps): ReactNode {
  const { t } = useTranslation();
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <div className="flex flex-1 flex-col items-center overflow-y-auto bg-panel p-4">
      <div className="my-auto grid w-full max-w-sm gap-6 py-8">
        <div className="wrap-anywhere grid justify-items-center gap-1 text-center">
          <Logo size={44} />
          <h1 className="mt-3 font-semibold text-xl tracking-tight">{title}</h1>
          {text && <p className="text-muted">{text}</p>}
        </div>
        {children}
      </div>
      <div className="flex items-center gap-5">
        <LanguageChoice />
        <Link href="/api" className="text-muted hover:text-ink">
          {t("apiReference")}
        </Link>
      </div>
    </div>
  );
}

interface SignInFormProps {
  submitLabel: string;
  onSubmit(fields: Fields): Promise<unknown>;
  /** A failure from before the page opened. */
  problem?: string;
  /** Other ways in, under the button. */
  others?: ReactNode;
  children?: ReactNode;
}

export function SignInForm({ submitLabel, onSubmit, problem, others, children }: SignInFormProps): ReactNode {
  const { mutate, error, isIdle, isPending } = useMutation({ mutationFn: onSubmit });
  return (
    <form onSubmit={onFields(mutate)} className="grid gap-4 rounded-2xl border bg-page p-6 shadow-xs">
      {isIdle && problem && <Notice isError>{problem}</Notice>}
      {error && <ErrorNotice error={error} />}
      <FormErrorContext value={error}>{children}</FormErrorContext>
      <Button type="submit" variant="primary" busy={isPending}>
        {submitLabel}
      </Button>
      {others}
    </form>
  );
}

export function OtherPage({
  question,
  href,
  children,
}: {
  question?: string;
  href: string;
  children: string;
}): ReactNode {
  return (
    <p className="text-center text-muted">
      {question}{" "}
      <Link href={href} className="rounded font-medium text-accent underline underline-offset-2">
        {children}
      </Link>
    </p>
  );
}
