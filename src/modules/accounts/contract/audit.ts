export type AccountEventType = "password_reset_issued";

declare module "../../../shared/audit.ts" {
  interface AuditEventTypes {
    accounts: AccountEventType;
  }
}
