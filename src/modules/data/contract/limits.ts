export const DATA_LIMITS = {
  sqlChars: 100_000,
  sqlInputs: 10,
  sqlSteps: 60_000_000,
  mergedCells: 200_000,
  tableColumns: 500,
} as const;
