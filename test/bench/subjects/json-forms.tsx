import { JsonForms } from "@jsonforms/react";
import { vanillaCells, vanillaRenderers } from "@jsonforms/vanilla-renderers";
import { useMemo } from "react";

export function Form({ text }: { text: string }) {
  const { form, arguments: values } = useMemo(() => JSON.parse(text), [text]);
  return (
    <JsonForms schema={form} data={values} renderers={vanillaRenderers} cells={vanillaCells} />
  );
}
