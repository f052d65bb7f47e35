import type { ReactNode } from "react";
import { BASE_PATH } from "../lib/navigation.ts";

export function Logo({ size }: { size: number }): ReactNode {
  return <img src={`${BASE_PATH}/icon.svg`} alt="" width={size} height={size} />;
}
