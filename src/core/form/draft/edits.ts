import type { UnionShape } from "../fields/field.js";

/** One thing that the person did to one value. Plain data, so that any form store can keep it. */
export type Edit =
  /** Kept apart from the value, so that half-typed text stays on screen. */
  | { kind: "text"; text: string; locale: string }
  | { kind: "value"; json: string }
  /** A control was emptied: the schema decides what that gives. */
  | { kind: "emptied" }
  | { kind: "removed" }
  /** A list's items or a map's entries, by serial number. Numbers past the original ones are new. */
  | { kind: "members"; order: number[] }
  | { kind: "variant"; name: string };

export function variantEdit({ variants }: UnionShape, index: number): Edit | undefined {
  const name = variants[index]?.name;
  return name === undefined ? undefined : { kind: "variant", name };
}

/** Edits by the id of the value that they change. */
export type Edits = Readonly<Record<string, Edit | undefined>>;

/**
 * The id of a member. Ids follow keys, so edits outlive a change to the form, and they hold only
 * letters, digits, `-` and `_`, because react-hook-form reads other characters as paths.
 */
export function memberId(parent: string, key: string | number): string {
  if (typeof key === "number") return `${parent}_i${key}`;
  return `${parent}_k${key.replace(/[^a-z0-9]/gi, (char) => `-${char.charCodeAt(0)}-`)}`;
}

/** The id under which the key of a new map entry is typed. */
export function keyId(entry: string): string {
  return `${entry}_n`;
}

export function isWithin(id: string, ancestor: string): boolean {
  return id === ancestor || id.startsWith(`${ancestor}_`);
}

/** The ids that have an edit at or below them. */
export function touchedIds(edits: Edits): Set<string> {
  const ids = new Set<string>();
  for (const [edited, edit] of Object.entries(edits)) {
    let id = edit ? edited : "";
    for (; id && !ids.has(id); id = id.slice(0, Math.max(0, id.lastIndexOf("_")))) ids.add(id);
  }
  return ids;
}
