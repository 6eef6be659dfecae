import "approval-card-kit/styles.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Portal } from "./portal.tsx";
import "./portal.css";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Portal />
  </StrictMode>,
);
