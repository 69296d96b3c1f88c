/** Outlines on a grid of 24. */
const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-3",
};

export type IconName = keyof typeof ICONS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

export const IconButton = (props: { icon: IconName; label: string; spent?: boolean; onClick?: () => void }) => (
  <button
    type="button"
    class="icon-button"
    aria-label={props.label}
    title={props.label}
    // Unlike `disabled`, this leaves the keyboard's focus where it is.
    aria-disabled={props.spent ? "true" : undefined}
    onClick={props.onClick}
  >
    <Icon name={props.icon} />
  </button>
);
