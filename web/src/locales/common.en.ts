const en = {
  newChat: "New Chat",
  account: "Account",
  apiReference: "API reference",
  sidebar: "Sidebar",
  openSidebar: "Open sidebar",
  pages: "Pages",
  skipToContent: "Skip to content",
  health_pending: "Checking the API…",
  health_success: "API healthy",
  health_error: "API unreachable",
  save: "Save",
  cancel: "Cancel",
  close: "Close",
  delete: "Delete",
  retry: "Try again",
  loadMore: "Load more",
  loading: "Loading",
  copy: "Copy",
  copyCode: "Copy code",
  copied: "Copied",
  copyFailed: "The browser did not allow copying. Select the text and copy it instead.",
  notifications: "Notifications",
  somethingWentWrong: "Something went wrong",
  unreachable: "Signalbox cannot be reached. Check your connection, and that the server is running.",
  notFound: "Page not found",
  notFoundText: "There is nothing at this address.",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    common: typeof en;
  }
}
