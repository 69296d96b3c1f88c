// The server does not know a visitor's time zone, so the browser supplies it.

const FORMAT = new Intl.DateTimeFormat("en-GB", {
  weekday: "long",
  day: "numeric",
  month: "long",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

/** Shows the `time` inside it in the visitor's zone. The markup stays as it was, so a refresh sees no change. */
class LocalTime extends HTMLElement {
  connectedCallback(): void {
    const at = new Date(this.querySelector("time")?.dateTime ?? "");
    if (!this.shadowRoot) this.attachShadow({ mode: "open" }).append(FORMAT.format(at));
  }
}
customElements.define("local-time", LocalTime);

for (const input of document.querySelectorAll<HTMLInputElement>("[data-own-zone]"))
  input.value = FORMAT.resolvedOptions().timeZone;
