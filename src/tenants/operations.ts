import * as assistants from "./assistants.ts";
import * as credentials from "./credentials.ts";
import * as members from "./members.ts";
import { enqueue } from "./outbox.ts";
import * as threads from "./thread-index.ts";

/** What can be asked of a tenant's object. Each takes the store first, and runs as one transaction. */
export const operations = {
  callerOf: credentials.callerOf,
  issueLink: credentials.issueLink,
  redeemLink: credentials.redeemLink,
  startSession: credentials.startSession,
  endSession: credentials.endSession,

  setActiveAgent: members.setActiveAgent,
  noteNewCredentials: members.noteNewCredentials,

  createThread: threads.createThread,
  ensureThread: threads.ensureThread,
  getThread: threads.getThread,
  updateThread: threads.updateThread,
  removeThread: threads.removeThread,
  searchThreads: threads.searchThreads,
  countThreads: threads.countThreads,
  acceptDelivery: threads.acceptDelivery,

  listAssistants: assistants.listAssistants,
  findAssistant: assistants.findAssistant,
  assistantVersions: assistants.versionsOf,
  createAssistant: assistants.createAssistant,
  updateAssistant: assistants.updateAssistant,
  useAssistantVersion: assistants.useVersion,
  deleteAssistant: assistants.deleteAssistant,

  record: enqueue,
};

export type Operations = typeof operations;
