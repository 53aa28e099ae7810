// The buttons of templates/_copy.html, each of which copies an element's text.

import { copyText } from "./clipboard.js";
import { find, setText } from "./dom.js";

for (const button of document.querySelectorAll("[data-copy]")) {
  if (!(button instanceof HTMLElement)) continue;
  button.addEventListener("click", async () => {
    const source = find(`#${button.dataset.copy}`);
    const lines = source.matches("ul") ? [...source.children] : [source];
    const text = lines.map((line) => line.textContent).join("\n");
    const isCopied = await copyText(text, () => getSelection()?.selectAllChildren(source));
    const said = isCopied ? button.dataset.copied : button.dataset.selected;
    for (const status of document.querySelectorAll("[data-copy] + [role=status]")) {
      setText(status, (status.previousElementSibling === button && said) || "");
    }
  });
}
