export { DataSandbox as default } from "./data-sandbox.ts";
