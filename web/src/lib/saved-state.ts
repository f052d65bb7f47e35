import { create } from "zustand";
import type { AUTO_AGENT, DEFAULT_AGENT } from "../../../src/shared/agents.ts";
import type { ApprovalMode } from "../../../src/shared/approvals.ts";
import type { ThreadStatus } from "../../../src/shared/threads.ts";
import { BASE_PATH, goTo, threadPath } from "./navigation.ts";
import { readStored, writeStored } from "./storage.ts";

const STORAGE_KEY = "signalbox.webui.state.v1";

// Typed by the server's constants and not imported from it, which would bring zod into the page.
export const AUTO: typeof AUTO_AGENT = "auto";
const CORE: typeof DEFAULT_AGENT = "core";

export const APPROVAL_MODES: ApprovalMode[] = ["all", "writes", "auto"];

export interface ThreadItem {
  id: string;
  title: string | null;
  status: ThreadStatus;
  updatedAt: string;
  shared?: boolean;
  /** In a search, the words around the match. */
  snippet?: string;
}

/** What a reload shows before the server has answered. The server's copy then replaces it. */
interface SavedState {
  /** The chat that was last open, even while another page is. */
  currentThreadId: string | null;
  /** The chat on screen. It is never restored. */
  shownThreadId: string | null;
  threads: ThreadItem[];
  /** Each thread's agent. A thread that is still to be routed has none. */
  bindings: Record<string, string | undefined>;
  newThreadAgent: string;
  approval: ApprovalMode;
}

const isThreadItem = (item: Partial<ThreadItem> | null): boolean =>
  [item?.id, item?.title ?? "", item?.updatedAt].every((field) => typeof field === "string");

/** Keeps whatever has the right shape, since anything may have been written there. */
function stateFrom(stored: unknown): SavedState {
  const { currentThreadId, threads, bindings, newThreadAgent, approval }: Partial<SavedState> = stored ?? {};
  return {
    currentThreadId: typeof currentThreadId === "string" ? currentThreadId : null,
    shownThreadId: null,
    threads: Array.isArray(threads) ? threads.filter(isThreadItem) : [],
    bindings: Object.fromEntries(Object.entries(bindings ?? {}).filter(([, id]) => typeof id === "string")),
    newThreadAgent: typeof newThreadAgent === "string" ? newThreadAgent : CORE,
    approval: APPROVAL_MODES.find((mode) => mode === approval) ?? "writes",
  };
}

export const useSavedState = create<SavedState>(() => stateFrom({}));

let stopSaving: (() => void) | undefined;

/** `scope` names the user and tenant. The app's bare address leads on to their current thread. */
export function restoreSavedState(scope: string): void {
  const saved = stateFrom(readStored(STORAGE_KEY)[scope]);
  useSavedState.setState(saved);
  stopSaving = useSavedState.subscribe((state) =>
    writeStored(STORAGE_KEY, { ...readStored(STORAGE_KEY), [scope]: state }),
  );
  if (saved.currentThreadId && location.pathname === `${BASE_PATH}/`)
    goTo(threadPath(saved.currentThreadId), { replace: true });
}

export function forgetSavedState(): void {
  stopSaving?.();
  writeStored(STORAGE_KEY, undefined);
}

/** The agent that the dropdown shows, and that gets the next message. */
export const chosenAgent = ({ shownThreadId, bindings, newThreadAgent }: SavedState): string =>
  shownThreadId ? (bindings[shownThreadId] ?? AUTO) : newThreadAgent;

export function setBindings(changes: SavedState["bindings"]): void {
  useSavedState.setState(({ bindings }) => ({ bindings: { ...bindings, ...changes } }));
}

/** When the user leaves a chat, its agent becomes the agent for new chats, unless they had chosen Auto for those. */
export function showThread(threadId: string | null): void {
  useSavedState.setState(({ shownThreadId, bindings, newThreadAgent }) => {
    const carriesOver = threadId === null && shownThreadId !== null && newThreadAgent !== AUTO;
    const carried = carriesOver ? bindings[shownThreadId] : undefined;
    return { shownThreadId: threadId, newThreadAgent: carried ?? newThreadAgent };
  });
}

export function setCurrentThread(threadId: string | null): void {
  showThread(threadId);
  useSavedState.setState({ currentThreadId: threadId });
}
