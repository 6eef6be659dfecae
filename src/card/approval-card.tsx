import { useMemo, type ReactElement } from "react";
import { parseProposal } from "../core/proposal/parse-proposal.js";
import { useOptions } from "./approval-provider.js";
import { CardView } from "./card-view.js";
import { Boundary } from "./parts/boundary.js";
import type { UseApprovalOptions } from "./use-approval.js";

export interface ApprovalCardProps extends UseApprovalOptions {
  /** Added to the card's own class. */
  className?: string;
}

/** Shows one proposal, lets the person edit and decide it, and then becomes its receipt. */
export function ApprovalCard(props: ApprovalCardProps): ReactElement {
  const proposal = useMemo(() => parseProposal(props.proposal), [props.proposal]);
  const options = useOptions(props);
  return (
    <Boundary subject={proposal} options={options}>
      <CardView
        proposal={proposal}
        outcome={props.outcome}
        options={options}
        route={options.onDecision}
        className={props.className}
      />
    </Boundary>
  );
}
