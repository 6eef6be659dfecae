interface Keyed<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value under a key. The first call for a key makes it. */
export function valueIn<Key, Value>(
  map: Keyed<Key, Value>,
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

export function listIn<Key, Item>(lists: Map<Key, Item[]>, key: Key): Item[] {
  return valueIn(lists, key, () => []);
}
