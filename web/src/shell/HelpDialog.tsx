import { Dialog } from '../controls/Dialog.tsx';
import { formatCount } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';
import { getEngine } from '../state/engine.ts';

async function describeEngine() {
  const engine = await getEngine();
  const megabytes = Math.round((await engine.memory()) / 2 ** 20);
  return `Engine ${engine.version} · ${formatCount(engine.threads, 'thread')} · ${megabytes} MB in use`;
}

export function HelpDialog({ onClose }: { onClose(): void }) {
  const engine = useTask(describeEngine, []);
  return (
    <Dialog title="How it works" onClose={onClose}>
      <p>
        Testing tries some inputs. A verifier covers <em>all</em> the inputs in a region at once: it pushes bounds on
        every neuron through the network, and checks that no other answer can overtake the right one.
      </p>
      <dl class="glossary">
        <dt>Certified</dt>
        <dd>Proved for every input in the region, floating-point rounding included.</dd>
        <dt>Falsified</dt>
        <dd>There is an input in the region that breaks the property, and you can see it.</dd>
        <dt>Unknown</dt>
        <dd>Neither, so far. The bounds were too loose, or the search has not ended.</dd>
        <dt>Margin</dt>
        <dd>How far, at least, the property is from failing. Above zero is a proof.</dd>
      </dl>
      <p>
        Drop your own ONNX network, picture, data file or VNN-LIB property anywhere on the page. Everything is computed
        in this tab, and nothing is uploaded.
      </p>
      <p class="hint">
        On the picture, the arrow keys move the pen and Space puts it down or lifts it. In a plot, the arrow keys move
        the highlight. Ctrl+Z undoes an edit and Ctrl+Shift+Z redoes it.
      </p>
      <p class="hint">{engine.value}</p>
    </Dialog>
  );
}
