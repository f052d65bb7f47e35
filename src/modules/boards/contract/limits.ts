export const BOARD_LIMITS = {
  boards: 500,
  boardWidgets: 200,
  boardEdges: 1000,
  boardChars: 500_000,
  boardRevisions: 100,
  customWidgets: 100,
  widgetVersions: 200,
  widgetFileChars: 50_000,
  publishedVersions: 1000,
  widgetRows: 5000,
  filterOptions: 500,
} as const;
