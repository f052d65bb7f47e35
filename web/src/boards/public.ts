// What other modules may use.
export { NetworkMap } from "./builtin/network-map/network-map.tsx";
