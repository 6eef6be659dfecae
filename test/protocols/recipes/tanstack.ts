import { EventType, type HttpAgent } from "@ag-ui/client";
import { filter, startWith } from "rxjs";

export function startRunsFirst(agent: HttpAgent) {
  agent.use((input, next) =>
    next.run(input).pipe(
      filter(({ type }) => type !== EventType.RUN_STARTED),
      startWith({ type: EventType.RUN_STARTED, threadId: input.threadId, runId: input.runId }),
    ),
  );
}
