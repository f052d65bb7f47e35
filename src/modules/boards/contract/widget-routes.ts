import { z } from "zod";
import { limit, NumberCursor, pageOf, Timestamp } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import {
  CustomWidget,
  CustomWidgetSummary,
  NewCustomWidget,
  WidgetBuild,
  WidgetFiles,
  WidgetId,
  WidgetPreview,
  WidgetVersion,
} from "./custom-widgets.ts";

const WidgetParams = z.object({ custom_widget_id: WidgetId });

export const WIDGET_ROUTES = defineRoutes("Custom widgets", {
  listWidgets: {
    method: "GET",
    path: "/widgets",
    summary: "List your custom widgets",
    access: "viewer",
    reply: pageOf(CustomWidgetSummary),
  },
  createWidget: {
    method: "POST",
    path: "/widgets",
    summary: "Start a custom widget from a scaffold",
    access: "member",
    body: NewCustomWidget,
    reply: CustomWidget,
  },
  getWidget: {
    method: "GET",
    path: "/widgets/{custom_widget_id}",
    summary: "Get a widget of yours, with its source",
    access: "viewer",
    params: WidgetParams,
    reply: CustomWidget,
  },
  saveWidgetFiles: {
    method: "PUT",
    path: "/widgets/{custom_widget_id}/files",
    summary: "Save a widget's files and check them. Passing makes a version",
    access: "member",
    params: WidgetParams,
    body: z.object({
      files: WidgetFiles,
      updated_at: Timestamp.optional().describe("As you last saw it, so that a later change is a conflict"),
    }),
    reply: CustomWidget,
  },
  previewWidget: {
    method: "POST",
    path: "/widgets/{custom_widget_id}/preview",
    summary: "Compile files without saving or running them",
    access: "member",
    params: WidgetParams,
    body: z.object({ files: WidgetFiles }),
    reply: WidgetPreview,
  },
  publishWidget: {
    method: "POST",
    path: "/widgets/{custom_widget_id}/publish",
    summary: "Publish a version to every tenant",
    access: "member",
    params: WidgetParams,
    body: z.object({ version: WidgetVersion }),
    reply: CustomWidget,
  },
  unlistWidget: {
    method: "POST",
    path: "/widgets/{custom_widget_id}/unlist",
    summary: "Take a widget out of the marketplace. Boards keep it",
    access: "member",
    params: WidgetParams,
    reply: CustomWidget,
  },
  deleteWidget: {
    method: "DELETE",
    path: "/widgets/{custom_widget_id}",
    summary: "Delete a widget, except for its published versions",
    access: "member",
    params: WidgetParams,
  },
  searchMarketplace: {
    method: "GET",
    path: "/marketplace",
    summary: "Search the widgets that any tenant has published",
    access: "viewer",
    query: z.object({ q: z.string().max(200).default(""), limit: limit(20), cursor: NumberCursor }),
    reply: pageOf(WidgetBuild),
  },
  takeDownWidget: {
    method: "POST",
    path: "/operator/widgets/{custom_widget_id}/take-down",
    summary: "Stop a published widget from drawing anywhere, for good",
    access: "operator",
    params: WidgetParams,
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    widget: typeof WIDGET_ROUTES;
  }
}
