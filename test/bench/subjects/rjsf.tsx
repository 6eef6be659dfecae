import RjsfForm from "@rjsf/core";
import validator from "@rjsf/validator-ajv8";
import { useMemo } from "react";

export function Form({ text }: { text: string }) {
  const { approvalId, form, arguments: values } = useMemo(() => JSON.parse(text), [text]);
  return (
    <RjsfForm
      idPrefix={approvalId}
      schema={form}
      initialFormData={values}
      validator={validator}
      liveValidate="onChange"
      showErrorList={false}
    />
  );
}
