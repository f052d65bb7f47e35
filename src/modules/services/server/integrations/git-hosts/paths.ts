// Gitea's API follows GitHub's, so the two integrations share this folder.

/** A path without the prefix that Gitea and GitHub Enterprise have, or a slash at its end. */
export const apiPath = (path: string): string => path.replace(/^\/api\/v\d+|\/$/g, "");

/** What follows `/repos/OWNER/REPO`, or `undefined` for a path that is not in a repository. */
export const inRepository = (path: string): string | undefined =>
  /^\/repos\/[^/]+\/[^/]+\/(.+)/s.exec(apiPath(path))?.[1];

export const isContents = (path: string): boolean => /^contents(-ext)?(\/|$)/.test(inRepository(path) ?? "");

/** The reply is a file itself. */
export const isRaw = (path: string): boolean => /^(raw|media)\//.test(inRepository(path) ?? "");

export const isIssues = (path: string): boolean => /\/issues(\/search)?\/?$/.test(path);
