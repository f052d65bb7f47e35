import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { SCOPE_HEADER, SCOPE_PARAMETER } from "../../../src/shared/page-scope.ts";
import { api, pageHeaders } from "../lib/api.ts";
import { showError } from "../lib/toasts.ts";

function scoped(href: string): string {
  const url = new URL(href, location.origin);
  url.searchParams.set(SCOPE_PARAMETER, pageHeaders[SCOPE_HEADER] ?? "");
  return url.pathname + url.search;
}

/** A browser does not say why a download was refused, so this first checks that the page's sign-in still works. */
export function download(href: string): void {
  const start = (): void =>
    Object.assign(document.createElement("a"), { href: scoped(href), download: "" }).click();
  api.request("GET", "/me").then(start, showError);
}

export function DownloadLink({ href, ...link }: ComponentProps<"a"> & { href: string }): ReactNode {
  function onClick(event: MouseEvent): void {
    event.preventDefault();
    download(href);
  }
  return <a href={scoped(href)} download onClick={onClick} {...link} />;
}
