// What other modules may use.
export { changeSample, LoadSampleButton, useTables } from "./sample-lab.tsx";
