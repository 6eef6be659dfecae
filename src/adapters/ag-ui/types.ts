// The parts of AG-UI's own types that the adapter reads. The SDK's values fit them as they are.

export interface AgUiInterrupt {
  id: string;
  reason: string;
  message?: string;
  toolCallId?: string;
  responseSchema?: Record<string, unknown>;
  expiresAt?: string;
  metadata?: Record<string, unknown>;
}

export interface AgUiMessage {
  id?: string;
  role: string;
  content?: unknown;
  toolCalls?: readonly { id: string; function: { name: string; arguments: string } }[];
  toolCallId?: string;
  error?: string;
}

export interface AgUiResume {
  interruptId: string;
  status: "resolved" | "cancelled";
  payload?: unknown;
}
