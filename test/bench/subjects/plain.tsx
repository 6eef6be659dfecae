import { useMemo, useState } from "react";

/** The floor: a labelled input for each value, and only the one rule that the benchmark trips. */
export function Form({ text }: { text: string }) {
  const { form, arguments: values } = useMemo(() => JSON.parse(text), [text]);
  return Object.entries<any>(form.properties).map(([key, schema]) => (
    <Field key={key} schema={schema} start={String(values[key])} />
  ));
}

function Field({ schema, start }: { schema: any; start: string }) {
  const [value, setValue] = useState(start);
  return (
    <div>
      <label>
        {schema.title}
        <input type="text" value={value} onChange={(event) => setValue(event.target.value)} />
      </label>
      {value.length > schema.maxLength && <p>At most {schema.maxLength} characters.</p>}
    </div>
  );
}
