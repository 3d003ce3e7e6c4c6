import { useRef, useState } from 'preact/hooks';
import type { Model } from '../../../wasm/api/engine.ts';
import { InputError } from '../../../wasm/api/errors.ts';
import { Button } from '../controls/Button.tsx';
import { asSentence } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';

interface Props {
  network: Model;
  first: string;
  /** The text that is being verified, if any is. */
  inUse?: string;
  onUse(text: string): void;
}

/** A text area with more than this would take seconds to lay out. */
const longestEdited = 1_000_000;

/** The word at a fault's line and column, or the line if the column is not known. */
function faultSpan(text: string, { line, column }: InputError): [number, number] | null {
  if (line === undefined) return null;
  const lines = text.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, before) => sum + before.length + 1, 0) + (column ?? 1) - 1;
  const word = (column === undefined ? /^.*/ : /^[^\s()]+|^./).exec(text.slice(start, start + 200));
  return [start, start + (word?.[0].length ?? 0)];
}

export function VnnlibEditor({ network, first, inUse, onUse }: Props) {
  const [text, setText] = useState(first);
  const area = useRef<HTMLTextAreaElement>(null);
  const marks = useRef<HTMLPreElement>(null);
  const { value: words, error } = useTask(
    () => network.describe({ version: 1, kind: 'vnnlib', text }),
    [network, text],
  );
  if (first.length > longestEdited)
    return <p>This property is too long to edit here. Edit its file and drop it on the page.</p>;
  const span = error instanceof InputError ? faultSpan(text, error) : null;
  const goToFault = () => {
    area.current?.setSelectionRange(...(span ?? [0, 0]));
    area.current?.focus();
    const top = marks.current?.querySelector('mark')?.offsetTop ?? 0;
    area.current?.scrollTo({ top: top - area.current.clientHeight / 2 });
  };
  const align = (element: HTMLPreElement | null) => {
    marks.current = element;
    element?.scrollTo(area.current?.scrollLeft ?? 0, area.current?.scrollTop ?? 0);
  };
  return (
    <>
      <div class="code-editor">
        <pre ref={align} aria-hidden="true">
          {span && (
            <>
              {text.slice(0, span[0])}
              <mark>{text.slice(...span) || ' '}</mark>
              {`${text.slice(span[1])}\n\n`}
            </>
          )}
        </pre>
        <textarea
          ref={area}
          aria-label="VNN-LIB text"
          aria-invalid={error !== undefined}
          spellcheck={false}
          wrap="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onScroll={() => align(marks.current)}
        />
      </div>
      <p class={error ? 'code-verdict problem' : 'code-verdict hint'} role="status">
        {error ? asSentence(error.message) : words}
      </p>
      <div class="row">
        <Button kind="primary" disabled={words === undefined || text === inUse} onClick={() => onUse(text)}>
          {text === inUse ? 'In use' : 'Verify this'}
        </Button>
        {span && <Button onClick={goToFault}>Go to the error</Button>}
      </div>
    </>
  );
}
