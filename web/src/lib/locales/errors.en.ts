import type { ErrorCode, ErrorReason } from "../../../../src/shared/errors.ts";

// The type check fails if one of the server's error codes or reasons has no wording here.
const en = {
  insufficient_credits:
    "The team has too few credits for this. Add credits or the team's own model key, then try again.",
  cap_reached: "Your monthly cap on credits has been reached. An admin can raise it.",
  unreachable: "Signalbox cannot be reached. Check your connection, and that the server is running.",
  session_changed:
    "Another window has switched this browser to another team or account, so nothing was done. Switch back there, or reload this page.",
  wrong_credentials: "The email or password is wrong.",
  malformed_json: "The server could not read the request. Reload the page and try again.",
  unauthorized: "You are not signed in, or your sign-in has ended. Sign in again.",
  forbidden: "You are not allowed to do this.",
  tenant_suspended: "This team is suspended. Ask the operator of this service to restore it.",
  connector_refused: "The connector is not set up to allow this request.",
  not_found: "That was not found. It may have been deleted.",
  no_such_tenant: "This team no longer exists.",
  conflict: "That cannot be done as things stand now.",
  thread_busy: "This chat is still working on a message. Wait for it to finish, or stop it.",
  agent_removed: "This chat's agent has been removed. Choose another to go on.",
  no_pending_approval: "This is no longer waiting for approval. Someone has decided it, or it was withdrawn.",
  too_large: "That is too large.",
  invalid_request: "That could not be accepted.",
  private_address:
    "That address is on a private network, which this team may not reach. Use a connector, or ask the operator.",
  sql_error: "The query has an error.",
  query_stopped: "The query took too much time or memory, and was stopped. Narrow it and try again.",
  context_overflow: "This is too long for the model. Shorten the message, or start a new chat.",
  prompt_cut: "The model's server dropped part of the chat, because its context window is too small.",
  step_limit: "The agent reached its limit of steps before it finished. Try again to let it go on.",
  model_repeating: "The model kept repeating itself, and was stopped. Try wording the question differently.",
  rate_limited: "There are too many requests just now. Wait a little and try again.",
  quota_exceeded: "The team has used up a daily quota. It starts again at midnight UTC.",
  internal: "Something went wrong on the server. It has been logged. Try again.",
  not_supported: "This server does not support that.",
  service_error: "The outside service failed, or could not be reached.",
  service_login_failed: "The outside service refused the saved credentials.",
  model_error: "The model's provider failed, or refused the request.",
  empty_reply: "The model gave an empty answer. Try again.",
  model_not_configured:
    "No model is set up yet, so questions cannot be answered. An admin can add one in Settings. Commands that start with / work without one.",
  secret_unreadable: "A saved key or password can no longer be read. An admin must enter it again.",
  database_unavailable: "The database cannot be reached just now. Try again in a moment.",
  connector_unavailable: "The connector is offline. Start it, then try again.",
  model_timeout: "The model took too long to answer. Try again.",
  unknown: "Something unexpected went wrong. Try again, or reload the page.",
  wrong_password: "The current password is wrong.",
  email_taken: "That email address already has an account. Sign in with it, or use another address.",
  other_email: "This invitation is for another email address. Use the one that it was sent to.",
  link_expired: "This link has expired, or was already used or withdrawn. Ask for another.",
  sign_up_closed: "Sign-up is closed. Ask a team's admin for an invitation.",
  no_team: "This account belongs to no team. Ask a team's admin for an invitation.",
  needs_password: "Sign in with your password or single sign-on to do this.",
  needs_role: "Your role in this team does not allow this. Ask an admin.",
  needs_owner: "A team needs an owner. Make someone else an owner first.",
  writes_locked: "Writes to services are locked for this team. An admin can unlock them in Settings.",
  read_only: "This is read-only. Make a copy to change it.",
  already_exists: "One with that name or address already exists.",
  changed_by_teammate: "A teammate has since changed the same thing, so nothing was changed.",
  changed_meanwhile:
    "Someone else changed this in the meantime, so nothing was saved. Look at it again, then redo your change.",
  limit_reached: "There is no room for another. Delete one first.",
  not_set_up: "This is not set up on this server. Ask the operator to set it up.",
  details: "Details (in English)",
  inField: "{{label}}: {{problem}}",
  aValue: "One of the values",
  issue_required: "Fill this in.",
  issue_invalid: "This is not valid.",
  issue_type: "This is missing, or is the wrong kind of value.",
  issue_character: "This has a character that is not allowed here.",
  issue_email: "Enter an email address, such as ada@example.com.",
  issue_url: "Enter a full address that starts with https:// or http://.",
  accepts_name: "Use only the letters a to z, digits, _ and -, and start with a letter or digit.",
  accepts_baseUrl: "Enter an address with no user name, password, ? or #.",
  accepts_secret: "Enter it on one line, with only ASCII letters, digits and punctuation.",
  accepts_credits: "Use at most six decimal places.",
  issue_min_string: "Use at least {{bound, number}} characters.",
  issue_max_string: "Use at most {{bound, number}} characters.",
  issue_min_array: "Give at least {{bound, number}}.",
  issue_max_array: "Give at most {{bound, number}}.",
  issue_min_number: "Enter {{bound, number}} or more.",
  issue_max_number: "Enter {{bound, number}} or less.",
  issue_min_exclusive: "Enter more than {{bound, number}}.",
  issue_max_exclusive: "Enter less than {{bound, number}}.",
} satisfies Record<ErrorCode | ErrorReason, string> & Record<string, string>;

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    errors: typeof en;
  }
}
