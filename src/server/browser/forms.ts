// What a script adds to the forms that post. They are safe without it: the arena carries each out only once.
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";

/** Room for the other fields, and for what a browser adds around each. */
const OVERHEAD_BYTES = 8192;

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** A form as it was sent. It is kept in the tab's history, for when the visitor comes back. */
interface Sent {
  action: string | null;
  fields: [name: string, value: string][];
}

const controlsOf = (form: HTMLFormElement): Control[] => [
  ...form.querySelectorAll<Control>("[name]:is(input, select, textarea):not([type=password], [type=file])"),
];

const isTickable = (control: Control): control is HTMLInputElement => control.matches("[type=checkbox], [type=radio]");

function remember(form: HTMLFormElement): void {
  const given = controlsOf(form).filter((control) => !isTickable(control) || control.checked);
  const sent: Sent = { action: form.getAttribute("action"), fields: given.map(({ name, value }) => [name, value]) };
  history.replaceState({ ...history.state, sent }, "");
}

/** The form's key comes back too, so sending it unchanged only leads to its outcome again. */
function restore({ action, fields }: Sent): void {
  const form = [...document.forms].find((each) => each.getAttribute("action") === action);
  const values = new URLSearchParams(fields);
  // If what the form was drawn from has changed, it shows the present state instead.
  if (!form || new FormData(form).get("form-seen") !== values.get("form-seen")) return;
  if (controlsOf(form).every(({ type }) => type === "hidden")) return;
  for (const control of controlsOf(form)) {
    if (isTickable(control)) control.checked = values.getAll(control.name).includes(control.value);
    else control.value = values.get(control.name) ?? control.value;
  }
}

/** Says so at a text that the arena would refuse unread. A line break is sent as two bytes. */
function isTooLarge(area: HTMLTextAreaElement): boolean {
  const bytes = new Blob([area.value.replaceAll("\n", "\r\n")]).size;
  if (bytes <= ARENA_LIMITS.bodyBytes - OVERHEAD_BYTES) return false;
  const [has, most] = [bytes, ARENA_LIMITS.bodyBytes - OVERHEAD_BYTES].map((size) => Math.ceil(size / 1024));
  area.setCustomValidity(`“${area.labels[0].textContent}” holds ${has} KiB, and can take ${most}. Send a part of it.`);
  area.form?.addEventListener("input", () => area.setCustomValidity(""), { once: true });
  return !area.reportValidity();
}

function showIdle(): void {
  for (const form of document.forms) form.ariaBusy = null;
}

document.addEventListener("submit", (event) => {
  const form = event.target as HTMLFormElement;
  if (form.method !== "post") return;
  if ([...form.querySelectorAll("textarea")].some(isTooLarge)) return event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  remember(form);
  form.ariaBusy = "true";
});

// A form that must not be sent by accident is sent only by its button, and not by Enter in a field.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.target as Element).matches(".by-button :is(input, select)"))
    event.preventDefault();
});

addEventListener("pageshow", ({ persisted }) => {
  showIdle();
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!persisted && arrival?.type === "back_forward" && history.state?.sent) restore(history.state.sent);
});

// Only a browser with the Navigation API tells a page of its Stop button. Elsewhere the form looks busy until it is edited.
(globalThis as { navigation?: EventTarget }).navigation?.addEventListener("navigateerror", showIdle);
document.addEventListener("input", showIdle);
