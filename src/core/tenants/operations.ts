import * as assistants from "./assistants.ts";
import * as credentials from "./credentials.ts";
import * as credits from "./credits.ts";
import { removeThread } from "./deleted-threads.ts";
import { acceptDelivery, acceptSchedulerEvents } from "./deliveries.ts";
import { listFormerMembers, recallFormerMembers } from "./former-members.ts";
import * as invitations from "./invitations.ts";
import * as keys from "./keys.ts";
import * as members from "./members.ts";
import { permitCall } from "./model-calls.ts";
import * as packages from "./packages.ts";
import * as profile from "./profile.ts";
import * as quotas from "./quotas.ts";
import { removeRemoteSkill, saveRemoteSkill } from "./remote-skills.ts";
import { threadForRun } from "./run-admission.ts";
import { resolveEvent, stageEvent } from "./staged-events.ts";
import { readProfile } from "./store.ts";
import * as threads from "./thread-index.ts";
import * as items from "./thread-items.ts";
import { countThreads, searchReadable, searchThreads } from "./thread-search.ts";

/** What can be asked of a tenant's object. Each takes the store first, and runs as one transaction. */
export const operations = {
  readProfile,
  status: profile.statusOf,
  permissionsOf: profile.permissionsOf,
  changeSettings: profile.changeSettings,
  setProvider: profile.setProvider,
  replaceProviderKey: profile.replaceProviderKey,
  noteModelWindow: profile.noteModelWindow,
  applyOperatorChanges: profile.applyOperatorChanges,
  startNotifying: profile.startNotifying,
  noteExport: profile.noteExport,
  beginClosing: profile.beginClosing,

  callerOf: credentials.callerOf,
  absentCaller: credentials.absentCaller,
  issueLink: credentials.issueLink,
  redeemLink: credentials.redeemLink,
  startSession: credentials.startSession,
  endSession: credentials.endSession,
  membershipOf: credentials.membershipOf,
  notePerson: credentials.notePerson,
  noteWrongPassword: credentials.noteWrongPassword,

  listMembers: members.listMembers,
  changeMember: members.changeMember,
  removeMember: members.removeMember,
  setPreferences: members.setPreferences,
  listFormerMembers,
  recallFormerMembers,

  invite: invitations.invite,
  listInvitations: invitations.listInvitations,
  revokeInvitation: invitations.revokeInvitation,
  previewInvitation: invitations.previewInvitation,
  isInvited: invitations.isInvited,
  acceptInvitation: invitations.acceptInvitation,

  listKeys: keys.listKeys,
  createKey: keys.createKey,
  issueOwnerKey: keys.issueOwnerKey,
  capKey: keys.capKey,
  revokeKey: keys.revokeKey,

  balance: credits.balanceOf,
  grantCredits: credits.grantCredits,
  settleCall: credits.settleCall,
  permitCall,
  quotas: quotas.quotasOf,
  spendQuota: quotas.spendQuota,

  createThread: threads.createThread,
  threadForRun,
  threadToWatch: threads.threadToWatch,
  readableThread: threads.readableThread,
  shareThread: threads.shareThread,
  findThread: threads.findThread,
  sharerOf: threads.sharerOf,
  threadsAfter: threads.threadsAfter,
  threadsAwaitingApproval: threads.threadsAwaitingApproval,
  getThread: threads.getThread,
  updateThread: threads.updateThread,
  removeThread,
  createCopy: threads.createCopy,
  isSharedWith: items.isSharedWith,
  releaseItems: items.releaseItems,
  unusedItems: items.unusedItems,
  forgetItems: items.forgetItems,
  searchThreads,
  searchReadable,
  countThreads,
  acceptDelivery,
  acceptSchedulerEvents,

  listAssistants: assistants.listAssistants,
  findAssistant: assistants.findAssistant,
  assistantVersions: assistants.versionsOf,
  createAssistant: assistants.createAssistant,
  updateAssistant: assistants.updateAssistant,
  useAssistantVersion: assistants.useVersion,
  deleteAssistant: assistants.deleteAssistant,

  installedCatalog: packages.installedCatalog,
  listPackages: packages.listPackages,
  findPackage: packages.findPackage,
  savePackage: packages.savePackage,
  removePackage: packages.removePackage,

  saveRemoteSkill,
  removeRemoteSkill,

  stageEvent,
  resolveEvent,
};

export type Operations = typeof operations;
