import { useContext } from "hono/jsx";
import type { Problem } from "../../../protocol/api.js";
import type { Evidence } from "../../../protocol/evidence.js";
import { capitalised, duration } from "../views/words.js";
import { DrawingContext } from "./drawing.js";

/** A field's name as the API writes it: before a colon at the start of a cause, in quotes after "as", or in camel case. */
const FIELD_NAME = /(^|; )([a-z]\w*)(?:\.[\w.]+)?: (.)|(?<=\bas )"([a-z]\w*)"|\b([a-z]+[A-Z]\w*)\b/g;

/** Puts the labels of a page's fields in place of their names. */
export const inLabels = (text: string, labels: ReadonlyMap<string, string>): string =>
  text
    .replace(FIELD_NAME, (whole, before, cause, first, quoted, bare) => {
      const label = labels.get(cause ?? quoted ?? bare);
      if (!label) return whole;
      if (!cause) return `“${label}”`;
      return `${before && ". "}“${label}”${/[a-z]/.test(first) ? "" : ":"} ${first}`;
    })
    .replace(/(?<!\.)\.\.(?= |$)/g, ".");

export const EvidenceView = ({ cause, fix, request, status, body, elapsedMs, address }: Evidence) => (
  <dl class="facts evidence">
    <dt>What happened</dt>
    <dd>{cause}</dd>
    <dt>Likely fix</dt>
    <dd>
      <strong>{fix}</strong>
    </dd>
    {request && (
      <>
        <dt>Reply</dt>
        <dd>
          {status !== undefined ? `Status ${status}` : body ? "Received" : "None"} after {duration(elapsedMs)}
          {address && `, from ${address}`}
          {body && <pre>{body}</pre>}
        </dd>
        <dt>Request</dt>
        <dd>
          <details>
            <summary>What the referee sent</summary>
            <pre>{request}</pre>
          </details>
        </dd>
      </>
    )}
  </dl>
);

export const Warnings = ({ warnings = [] }: { warnings?: string[] | undefined }) => (
  <>
    {warnings.map((warning) => (
      <p class="notice warning" role="alert">
        {warning}
      </p>
    ))}
  </>
);

export function Refused({ problem }: { problem: Problem | undefined }) {
  const labels = useContext(DrawingContext)?.labels ?? new Map();
  if (!problem) return null;
  const { detail, evidence } = problem;
  // The detail ends with the evidence's cause and fix, which are shown apart.
  const summary = evidence ? detail.replace(` ${evidence.cause} ${evidence.fix}`, "") : detail;
  return (
    <div class="notice refused" role="alert">
      <p>
        <strong>{capitalised(inLabels(summary, labels))}</strong>
      </p>
      {evidence && <EvidenceView {...evidence} />}
    </div>
  );
}

/** What came of the form that led to this page. */
export function Notices() {
  const { notice, warnings, problem } = useContext(DrawingContext)?.outcome ?? {};
  return (
    <>
      <Refused problem={problem} />
      {notice && (
        <p class="notice done" role="status">
          {notice}
        </p>
      )}
      <Warnings warnings={warnings} />
    </>
  );
}
