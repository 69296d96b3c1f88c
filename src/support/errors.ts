/** A fault in what a user supplied. Its message is written for that user and names the cause. */
export class InputError extends Error {
  override name = "InputError";
}

/** An option or argument that is wrong in itself, whatever state files and bots are in. */
export class UsageError extends InputError {
  override name = "UsageError";
}
