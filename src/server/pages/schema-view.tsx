/** As much of JSON Schema as the arena's own schemas use. */
export interface Schema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
  minimum?: number;
  examples?: unknown[];
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
}

const alternativesOf = (schema: Schema): Schema[] | undefined => schema.anyOf ?? schema.oneOf;

function typeText(schema: Schema): string {
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.items) return `list of ${typeText(schema.items)}`;
  return [...new Set(alternativesOf(schema)?.map(typeText) ?? [schema.type ?? "any"].flat())].join(" | ");
}

/** The objects that a value may be, or be a list of. */
function objectsIn(schema: Schema): Schema[] {
  if (schema.properties) return [schema];
  return (alternativesOf(schema) ?? (schema.items ? [schema.items] : [])).flatMap(objectsIn);
}

/** Descriptions mark code with backticks. */
export const Prose = ({ text = "" }: { text: string | undefined }) => (
  <>{text.split("`").map((part, at) => (at % 2 ? <code>{part}</code> : part))}</>
);

/** A schema's fields, with those of nested objects folded away. */
export const SchemaView = ({ schema }: { schema: Schema }) => (
  <>
    {objectsIn(schema).map(({ properties = {}, required = [] }) => (
      <dl class="schema">
        {Object.entries(properties).map(([name, field]) => (
          <div>
            <dt>
              <code>{name}</code> {!required.includes(name) && <small>optional</small>}
            </dt>
            <dd>
              <span class="type">{typeText(field)}</span> <Prose text={field.description} />
              {field.default !== undefined && ` Default ${JSON.stringify(field.default)}.`}
              {objectsIn(field).length > 0 && (
                <details>
                  <summary>Fields of {name}</summary>
                  <SchemaView schema={field} />
                </details>
              )}
            </dd>
          </div>
        ))}
      </dl>
    ))}
  </>
);
