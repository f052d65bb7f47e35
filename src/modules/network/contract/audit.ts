export type NetworkEventType = "health_profile_changed" | "parser_changed" | "network_changed";

declare module "../../../shared/audit.ts" {
  interface AuditEventTypes {
    network: NetworkEventType;
  }
}
