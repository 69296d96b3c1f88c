// Every page loads this script, which improves its forms and menus.

import "./forms.js";
import "./local-time.js";

const COPIED_MS = 1500;

function copy(button: HTMLElement): void {
  const source = document.getElementById(button.dataset.copy as string) as HTMLElement;
  if (source instanceof HTMLInputElement) source.select();
  else getSelection()?.selectAllChildren(source);
  // The clipboard API needs HTTPS, which an arena on a classroom's network does not have.
  button.dataset.outcome = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  setTimeout(() => delete button.dataset.outcome, COPIED_MS);
}

const choicesOf = (control: Element): HTMLElement[] => [
  ...(control.closest("fieldset")?.querySelectorAll<HTMLElement>(".choices label") ?? []),
];

document.addEventListener("click", (event) => {
  const target = event.target as Element;
  const button = target.closest<HTMLElement>("[data-copy]");
  if (button) copy(button);
  if (target.matches("[data-tick]")) {
    for (const label of choicesOf(target).filter(({ hidden }) => !hidden)) {
      (label.querySelector("input") as HTMLInputElement).checked = target.matches("[data-tick=all]");
    }
  }
  for (const menu of document.querySelectorAll<HTMLDetailsElement>(".menu[open]")) {
    if (!menu.querySelector("summary")?.contains(target)) menu.open = false;
  }
});

document.addEventListener("input", async ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.matches("[data-filter]")) {
    const wanted = target.value.trim().toLowerCase();
    for (const label of choicesOf(target)) label.hidden = !label.textContent?.toLowerCase().includes(wanted);
  }
  const [file] = target.files ?? [];
  const filled = document.getElementById(target.dataset.fills ?? "");
  if (file && filled instanceof HTMLTextAreaElement) filled.value = await file.text();
});

document.addEventListener("change", ({ target }) => {
  const emptied = document.getElementById((target as HTMLElement).dataset.empties ?? "");
  if (emptied instanceof HTMLInputElement) emptied.value = "";
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector<HTMLDetailsElement>(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary")?.focus();
});
