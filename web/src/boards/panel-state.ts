import { create } from "zustand";
import { changeAddress, PANEL_PARAM, readAddress, withoutView } from "./address.ts";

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

function panelInAddress(): Pick<Panel, "isOpen" | "boardId"> {
  const named = readAddress().get(PANEL_PARAM);
  return {
    isOpen: named !== null,
    boardId: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.exec(named ?? "")?.[0],
  };
}

export const resetPanel = (): void => usePanel.setState({ ...CLOSED, ...panelInAddress() }, true);

/** Another board starts from its own range and filters. */
export function writePanelToAddress(): void {
  const [{ isOpen, boardId }, named] = [usePanel.getState(), panelInAddress()];
  const keepsView = isOpen && [undefined, boardId].includes(named.boardId);
  changeAddress(
    { ...(!keepsView && withoutView()), [PANEL_PARAM]: isOpen ? (boardId ?? "") : undefined },
    { replace: true },
  );
}

/** For a reload, Back or a pasted address. One that names no panel leaves it as it is, as when a board is opened in the chat. */
export function readPanelFromAddress(): void {
  const { isOpen, boardId } = panelInAddress();
  if (isOpen) usePanel.setState((panel) => ({ ...withBoard(panel, boardId ?? panel.boardId), isOpen }));
  if (usePanel.getState().isOpen) writePanelToAddress();
}

const withBoard = (panel: Panel, boardId: string | undefined): Partial<Panel> => ({
  boardId,
  focus: panel.boardId === boardId ? panel.focus : undefined,
});

export const setPanelBoard = (boardId: string | undefined): void =>
  usePanel.setState((panel) => withBoard(panel, boardId));

export const showBoard = (boardId: string): void =>
  usePanel.setState((panel) => ({ ...withBoard(panel, boardId), isOpen: true, tab: "board" }));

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
