// What other modules may use.
export { FileList } from "./file-list.tsx";
export { READING_VIEW } from "./reading.tsx";
