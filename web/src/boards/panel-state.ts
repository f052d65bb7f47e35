import { create } from "zustand";

/** What is beside the open chat. */
interface Panel {
  isOpen: boolean;
  tab: "board" | "editor";
  boardId?: string;
  /** The selected widget, which is all that an agent may then edit. */
  focus?: { id: string; title: string };
  /** The custom widget in the editor tab. */
  editedId?: string;
}

const CLOSED: Panel = { isOpen: false, tab: "board" };

export const usePanel = create<Panel>(() => CLOSED);

export const resetPanel = (): void => usePanel.setState(CLOSED, true);

export const setPanelBoard = (boardId: string | undefined): void =>
  usePanel.setState((panel) => ({ boardId, focus: panel.boardId === boardId ? panel.focus : undefined }));

export function showBoard(boardId: string): void {
  setPanelBoard(boardId);
  usePanel.setState({ isOpen: true, tab: "board" });
}

/** On a narrower screen the panel takes the chat's place. */
export const fitsBesideChat = (): boolean => matchMedia("(min-width: 64rem)").matches;

/** What a run is told of the board in view. */
export function boardSettings(): { board_id?: string; focus_widget_id?: string } {
  const { isOpen, boardId, focus } = usePanel.getState();
  return isOpen || focus ? { board_id: boardId, focus_widget_id: focus?.id } : {};
}

/** Goes up each time that all live data is to be fetched again. */
export const useRefreshCount = create<number>(() => 0);

export const refreshData = (): void => useRefreshCount.setState((count) => count + 1, true);

export const boardPath = (boardId: string): string => `/boards/${boardId}`;
