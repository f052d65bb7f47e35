import { button, downloaded } from "../support/browser.ts";

/** Drops files on an element, or pastes them into it. */
export function giveFiles(target, how, files) {
  return target.evaluate(
    (element, [type, texts]) => {
      const data = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) data.items.add(new File([text], name));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      element.dispatchEvent(type === "drop" ? new DragEvent(type, init) : new ClipboardEvent(type, init));
    },
    [how, files],
  );
}

/** The text of the last table on the page, as its Export menu saves it. */
export async function exported(page, format) {
  await button(page, "Export").last().click();
  return String(await downloaded(page, page.getByRole("menuitem", { name: format })));
}
