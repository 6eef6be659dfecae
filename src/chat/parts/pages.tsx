import { memo, useMemo, type FunctionComponent, type ReactElement } from "react";

const PAGE_SIZE = 32;

interface PagesProps<Value> {
  items: readonly Value[];
  Item: FunctionComponent<{ item: Value }>;
  /** Default: the position. */
  keyOf?: (item: Value) => string;
}

/** A long list in groups, so that neither React nor layout visits every item when the last one changes. */
export function Pages<Value>({ items, Item, keyOf }: PagesProps<Value>): ReactElement[] {
  const Kept = useMemo(() => memo(Item), [Item]);
  return Array.from({ length: Math.ceil(items.length / PAGE_SIZE) }, (_, page) => (
    <Page
      key={page}
      items={items.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)}
      Item={Kept as PagesProps<unknown>["Item"]}
      keyOf={keyOf as PagesProps<unknown>["keyOf"]}
    />
  ));
}

const Page = memo(
  function Page({ items, Item, keyOf }: PagesProps<unknown>): ReactElement {
    return (
      <div className="ack-chat-page">
        {items.map((item, at) => (
          <Item key={keyOf?.(item) ?? at} item={item} />
        ))}
      </div>
    );
  },
  ({ items: before }, { items }) =>
    before.length === items.length && items.every((item, at) => item === before[at]),
);
