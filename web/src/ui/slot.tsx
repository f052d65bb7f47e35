import { type ComponentType, createElement, Fragment, type ReactNode, Suspense } from "react";
import { registered, type Slots } from "../lib/module.ts";

interface SlotProps<Name extends keyof Slots> {
  name: Name;
  props: Slots[Name];
  /** For a row that is aligned to the right, so that the first module's component is at the edge. */
  isReversed?: boolean;
}

/** Draws what the modules have registered for one place. */
export function Slot<Name extends keyof Slots>({ name, props, isReversed }: SlotProps<Name>): ReactNode {
  const components = registered("slots").flatMap(
    (slots): ComponentType<Slots[Name]> | [] => slots[name] ?? [],
  );
  const drawn = components.map((component) => createElement(Suspense, null, createElement(component, props)));
  return createElement(Fragment, null, ...(isReversed ? drawn.reverse() : drawn));
}
