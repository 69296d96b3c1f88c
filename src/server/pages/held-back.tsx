/** Says which of the arena's caps holds a bot back, if one does. */
export const HeldBack = ({ reason }: { reason?: string | undefined }) =>
  reason ? <p class="notice">{reason}</p> : null;
