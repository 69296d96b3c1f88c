/** Reloads are spaced out, because many people may be watching and the server draws each on its main thread. */
const GAP_MS = 2000;
const FOCUSABLE = "a, button, summary, [tabindex]";

/** A form gets a new key each time that it is drawn, and the reader may open a menu. Neither is a change. */
const contentOf = (region: Element): string => region.innerHTML.replace(/name="form-key" value="\w+"| open=""/g, "");

/** Replaces a region's content, and keeps the reader's place in it. */
function swap(region: Element, fresh: Element): void {
  const menus = region.querySelectorAll("details");
  fresh.querySelectorAll("details").forEach((menu, at) => {
    menu.open = menus[at]?.open ?? menu.open;
  });
  if (contentOf(region) === contentOf(fresh)) return;
  const focused = [...region.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement as Element);
  const offsets = [...region.querySelectorAll(".scroller")].map((scroller) => scroller.scrollLeft);
  region.replaceChildren(...fresh.childNodes);
  region.querySelectorAll(".scroller").forEach((scroller, at) => {
    scroller.scrollLeft = offsets[at] ?? 0;
  });
  region.querySelectorAll<HTMLElement>(FOCUSABLE)[focused]?.focus({ preventScroll: true });
}

let wanted = false;
let running = false;

async function reload(): Promise<void> {
  // A page that shows a refusal has that refusal's status.
  const address = new URL(location.href);
  address.searchParams.delete("refused");
  const response = await fetch(address);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A click is lost if its button is replaced, or is moved by another region, between the press and the release.
  if (document.querySelector(":active")) {
    wanted = true;
    return;
  }
  for (const region of document.querySelectorAll("[data-fresh]")) {
    const fresh = page.getElementById(region.id);
    if (fresh) swap(region, fresh);
  }
}

/**
 * Brings each `data-fresh` region up to date soon. The server marks with `data-pending` what it is still working out.
 */
export async function refresh(): Promise<void> {
  wanted = true;
  if (running) return;
  running = true;
  while (wanted || (document.querySelector("[data-pending]") && !document.hidden)) {
    wanted = false;
    // If the arena cannot be reached, the page is refreshed when the event stream reconnects.
    await reload().catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, GAP_MS));
  }
  running = false;
}
