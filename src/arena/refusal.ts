import type { Evidence } from "../../protocol/evidence.js";
import { InputError } from "../support/errors.js";

/** A request that the arena will not carry out, with the HTTP status that says why. */
export class Refusal extends InputError {
  readonly status: 400 | 401 | 403 | 404 | 405 | 409 | 413 | 422 | 426 | 429 | 503;

  constructor(
    status: Refusal["status"],
    message: string,
    readonly evidence?: Evidence,
  ) {
    super(message);
    this.status = status;
  }
}
