import type { DiagnosticCode } from "../core/proposal/diagnostic.js";

/** What a server team does about each diagnostic. */
export const REMEDIES: Record<DiagnosticCode, string> = {
  "proposal-invalid":
    'Send one JSON object that fits proposal.schema.json, and build "fields" from the same values as "arguments".',
  "too-large": "Split the call, or pass bulk data by reference and show a summary of it.",
  "number-inexact": "Give the card the response text, not the result of JSON.parse.",
  "form-invalid":
    'Send a JSON Schema with "type": "object" and "properties", as an object and not as a string.',
  "form-mismatch":
    'Use the same key in "form" and "arguments". If the value may be absent, send null or take it out of "required".',
  "field-unsupported":
    'Correct the schema of this property, and keep every "$ref" inside the form.',
  "value-mismatch":
    "Make the value, its schema and its entry agree: the same JSON type, a listed choice, an RFC 3339 date.",
  "rule-skipped":
    "Rewrite the pattern without back-references or Java-only syntax, or leave it out of the form. Check it on the server either way.",
  "key-ignored": "Correct the key, or leave it out.",
  "nothing-to-show": 'Add "fields", a "form" or a "message" that says what the call will do.',
};
