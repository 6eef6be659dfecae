import type { ReactElement } from "react";
import type { ButtonProps, Components } from "../options.js";

export function Button({
  components,
  ...props
}: ButtonProps & { components?: Components }): ReactElement {
  if (components?.Button) return <components.Button type="button" {...props} />;
  const { variant, ...rest } = props;
  return <button type="button" className="ack-button" data-variant={variant} {...rest} />;
}
