import { LIMITS } from "approval-card-kit/core";
import { useId, useState, type DragEvent } from "react";

interface PayloadBoxProps {
  text: string;
  onChange: (text: string) => void;
}

/** The payload as text: typed, pasted, dropped or opened. A file is read in the browser alone. */
export function PayloadBox({ text, onChange }: PayloadBoxProps) {
  const id = useId();
  const [fault, setFault] = useState<string>();

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > LIMITS.bytes)
      return setFault(`${file.name} is over ${LIMITS.bytes / 2 ** 20} MB, the most a card takes.`);
    try {
      onChange(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
      setFault(undefined);
    } catch {
      setFault(`${file.name} cannot be read as UTF-8 text.`);
    }
  }

  function drop(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") void open(event.dataTransfer.files[0]);
  }

  return (
    <div className="lab-field" onDragOver={drop} onDrop={drop}>
      <label htmlFor={id}>Payload</label>
      <textarea
        id={id}
        aria-describedby={`${id}hint`}
        rows={18}
        spellCheck={false}
        value={text}
        onChange={({ target }) => {
          setFault(undefined);
          onChange(target.value);
        }}
      />
      <p id={`${id}hint`} className="lab-hint">
        Edit it, paste your own, or drop a file on it. It stays in this tab.
      </p>
      <input
        type="file"
        aria-label="Open a payload file"
        onChange={({ target }) => {
          void open(target.files?.[0]);
          // Otherwise the same file, saved again, could not be opened twice.
          target.value = "";
        }}
      />
      {fault && (
        <p role="alert" className="lab-fault">
          {fault}
        </p>
      )}
    </div>
  );
}
