import { isObject, put, type Json, type JsonObject } from "../../core/json/value.js";

/** A question starts from its defaults, so that the person sees each value that will be sent. */
export function defaultAnswers(schema: Json | undefined): JsonObject {
  const answers: JsonObject = {};
  const properties = isObject(schema) && isObject(schema.properties) ? schema.properties : {};
  for (const [key, property] of Object.entries(properties)) {
    if (isObject(property) && property.default != null) put(answers, key, property.default);
  }
  return answers;
}
