export type BoardEventType = "board_changed" | "widget_changed";

declare module "../../../shared/audit.ts" {
  interface AuditEventTypes {
    boards: BoardEventType;
  }
}
