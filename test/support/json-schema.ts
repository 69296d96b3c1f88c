import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

export const newAjv = () => addFormats(new Ajv2020({ allErrors: true, allowUnionTypes: true }));

/** A copy of a schema that refuses the fields which it does not name, so that a test finds those too. */
export const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, value) =>
    value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value,
  );

/** What is wrong with a value, in words. It is empty if the value is valid. */
export const faultsOf = (validate, value) =>
  validate(value)
    ? []
    : validate.errors.map(
        ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
      );
