import { Chat } from "../../recipes/ai-sdk";

export default function Page() {
  return <Chat />;
}
