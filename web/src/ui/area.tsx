import { type ReactNode, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { Link, Redirect, useLocation } from "wouter";
import type { PageEntry } from "../lib/module.ts";
import { ErrorBoundary } from "./error-boundary.tsx";
import { PageBody, PageHeader } from "./page.tsx";
import { Loading } from "./states.tsx";

interface AreaProps {
  title: string;
  /** The first is where the area's own address leads. */
  pages: PageEntry[];
  actions?: ReactNode;
}

export const reveal = (link: HTMLElement | null): void =>
  void link?.scrollIntoView({ block: "nearest", inline: "center" });

/** A group of pages with a navigation of its own: a column on a wide screen, and a row of tabs otherwise. */
export function Area({ title, pages, actions }: AreaProps): ReactNode {
  const { t } = useTranslation();
  const [location] = useLocation();
  const current = pages.find(({ path }) => `${location}/`.startsWith(`${path}/`));
  if (!current) return <Redirect to={pages[0]?.path ?? "/"} replace />;
  return (
    <>
      <PageHeader title={`${title} / ${current.label(t)}`} actions={actions} />
      <div className="flex min-h-0 flex-1 flex-col lg:flex-row">
        <nav
          aria-label={title}
          className="flex shrink-0 gap-0.5 overflow-auto border-b p-2 lg:w-48 lg:flex-col lg:border-r lg:border-b-0"
        >
          {pages.map(({ path, icon: Icon, label }) => (
            <Link
              key={path}
              ref={path === current.path ? reveal : undefined}
              href={path}
              aria-current={path === current.path ? "page" : undefined}
              className="sidebar-row w-auto shrink-0"
            >
              <Icon className="text-muted" />
              {label(t)}
            </Link>
          ))}
        </nav>
        <PageBody key={current.path}>
          <ErrorBoundary>
            <Suspense fallback={<Loading />}>
              <current.component />
            </Suspense>
          </ErrorBoundary>
        </PageBody>
      </div>
    </>
  );
}
