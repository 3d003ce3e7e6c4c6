import './help.css';
import { Dialog } from '../controls/Dialog.tsx';
import { formatCount } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';
import { getEngine } from '../state/engine.ts';

async function describeEngine() {
  const engine = await getEngine();
  const megabytes = Math.round((await engine.memory()) / 2 ** 20);
  return `Engine ${engine.version} · ${formatCount(engine.threads, 'thread')} · ${megabytes} MB in use`;
}

/** `reach` is how near the true scores come to another answer, and `bound` how near the proof allows them. */
const sketches = [
  { verdict: 'certified', title: 'Certified', reach: 0, bound: 0, text: 'Even the bounds keep the answer.' },
  { verdict: 'unknown', title: 'Unknown', reach: 0, bound: 34, text: 'The bounds are too loose to tell.' },
  { verdict: 'falsified', title: 'Falsified', reach: 34, bound: 34, text: 'One input really changes it.' },
];

function Sketch({ verdict, title, reach, bound, text }: (typeof sketches)[number]) {
  const colour = `var(--${verdict})`;
  return (
    <figure>
      <svg viewBox="0 0 120 84" aria-hidden="true">
        <path d="M96 0H120V84H76z" fill="var(--falsified)" fill-opacity="0.14" />
        <text x={6} y={12} fill="var(--muted)">
          right
        </text>
        <text x={115} y={78} fill="var(--muted)" text-anchor="end">
          wrong
        </text>
        <path
          d={`M10 40 30 18 ${62 + bound / 2} 20 ${76 + bound} 42 ${54 + bound / 2} 70 22 68z`}
          fill="none"
          stroke={colour}
          stroke-width="1.5"
          stroke-dasharray="4 2"
        />
        <path
          d={`M22 42Q26 24 44 30T${66 + reach} 42Q${52 + reach / 2} 48 48 58T22 42z`}
          fill="var(--accent)"
          fill-opacity="0.45"
        />
        {reach > 0 && <path d="M90 39l6 6m0-6l-6 6" stroke={colour} stroke-width="2" stroke-linecap="round" />}
      </svg>
      <figcaption>
        <strong style={{ color: colour }}>{title}</strong>
        <span class="hint">{text}</span>
      </figcaption>
    </figure>
  );
}

export function HelpDialog({ onClose }: { onClose(): void }) {
  const engine = useTask(describeEngine, []);
  return (
    <Dialog title="How it works" onClose={onClose}>
      <p>
        Testing tries some inputs. A verifier covers every input in a region at once: it draws bounds (dashed) around
        all that the network can output there (shaded).
      </p>
      <div class="verdict-sketches">
        {sketches.map((sketch) => (
          <Sketch key={sketch.verdict} {...sketch} />
        ))}
      </div>
      <dl class="glossary">
        <dt>Region</dt>
        <dd>All the changed versions of the input that count.</dd>
        <dt>Property</dt>
        <dd>What must hold in the region, such as keeping the answer.</dd>
        <dt>Margin</dt>
        <dd>How far, at least, the property is from failing. Above zero is a proof, rounding included.</dd>
        <dt>Relaxation</dt>
        <dd>Two straight lines that enclose a neuron’s activation. The neuron is unstable if it bends between them.</dd>
      </dl>
      <p>
        Drop your own ONNX network, picture, data file or VNN-LIB property anywhere on the page. Everything is computed
        in this tab, and nothing is uploaded.
      </p>
      <p class="hint">
        On the picture, the arrow keys move the pen and Space puts it down or lifts it. In a plot, the arrow keys move
        the highlight. Ctrl+Z undoes an edit and Ctrl+Shift+Z redoes it.
      </p>
      <p class="hint row spread">
        <span>{engine.value}</span>
        <a href="./NOTICES.md" target="_blank" rel="noopener">
          Licences
        </a>
      </p>
    </Dialog>
  );
}
