import { navigate, useLocationProperty } from "wouter/use-browser-location";

export const BASE_PATH = "/app";

export const threadPath = (threadId: string): string => `/threads/${threadId}`;

/** Navigates from outside a component. */
export const goTo = (path: string, options?: { replace: boolean }): void =>
  navigate(BASE_PATH + path, options);

/** A link carries its token after the #, which no server is sent. */
export const useLinkToken = (): string => useLocationProperty(() => location.hash.slice(1));
