export type McpEventType = "mcp_server_changed";

declare module "../../../shared/audit.ts" {
  interface AuditEventTypes {
    mcp: McpEventType;
  }
}
