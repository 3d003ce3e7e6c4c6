import { useState } from 'preact/hooks';
import { studentId } from '../../../../wasm/course/student.ts';
import { Button } from '../../controls/Button.tsx';
import { Failure } from '../../controls/Failure.tsx';

/** A mistyped ID gives a variant that earns nothing, so it is shown back before any work is done. */
export function IdForm({ identity, onConfirm }: { identity: string; onConfirm(id: string): void }) {
  const [typed, setTyped] = useState('');
  const [read, setRead] = useState<string | Error | null>(null);
  const submit = () => {
    try {
      setRead(studentId(typed));
    } catch (error) {
      setRead(error as Error);
    }
  };
  if (typeof read === 'string') {
    return (
      <div class="stack id-form">
        <p role="status">
          Is this your {identity}? <code class="confirmed-id">{read}</code>
        </p>
        <p class="hint">It decides your variant of each task. Answers made with another ID earn nothing.</p>
        <div class="row">
          <Button kind="primary" onClick={() => onConfirm(read)}>
            Yes, start
          </Button>
          <Button onClick={() => setRead(null)}>Change it</Button>
        </div>
      </div>
    );
  }
  // Not a form: a sandboxed frame may not submit one.
  return (
    <div class="stack id-form">
      <div class="id-entry">
        <label class="labelled">
          <span>Your {identity}</span>
          <input
            type="text"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={({ key }) => key === 'Enter' && submit()}
          />
        </label>
        <Button kind="primary" onClick={submit}>
          Continue
        </Button>
      </div>
      <Failure error={read} />
    </div>
  );
}
