import type { ReactElement } from "react";
import { useOptions } from "./approval-provider.js";
import { CardView } from "./card-view.js";
import { Boundary } from "./parts/boundary.js";
import { useApproval, type UseApprovalOptions } from "./use-approval.js";

export interface ApprovalCardProps extends UseApprovalOptions {
  /** Added to the card's own class. */
  className?: string;
}

/** Shows one proposal, lets the person edit and decide it, and then becomes its receipt. */
export function ApprovalCard(props: ApprovalCardProps): ReactElement {
  return (
    <Boundary subject={props.proposal} options={useOptions(props)}>
      <Card {...props} />
    </Boundary>
  );
}

function Card(props: ApprovalCardProps): ReactElement {
  return (
    <CardView
      approval={useApproval(props)}
      options={useOptions(props)}
      className={props.className}
    />
  );
}
