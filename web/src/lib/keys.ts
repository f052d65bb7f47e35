import type { KeyboardEvent } from "react";

/** Safari ends the composition before the key event, and then only the key code tells. */
export const belongsToIme = ({ nativeEvent }: KeyboardEvent): boolean =>
  nativeEvent.isComposing || nativeEvent.keyCode === 229;

export const isCancelKey = (event: KeyboardEvent): boolean => event.key === "Escape" && !belongsToIme(event);

export const isSubmitKey = (event: KeyboardEvent): boolean =>
  event.key === "Enter" && !event.shiftKey && !belongsToIme(event);
