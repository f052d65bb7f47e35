import { navigate } from "wouter/use-browser-location";

export const BASE_PATH = "/app";

export const threadPath = (threadId: string): string => `/threads/${threadId}`;

/** Navigates from outside a component. */
export const goTo = (path: string, options?: { replace: boolean }): void =>
  navigate(BASE_PATH + path, options);
