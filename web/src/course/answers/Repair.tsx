import '../../explain/explain.css';
import { RotateCcw } from 'lucide-preact';
import { className } from '../../../../wasm/course/goals.ts';
import { writtenOut } from '../../../../wasm/course/kinds/by-hand.ts';
import { classesOf, countChanges } from '../../../../wasm/course/kinds/repair.ts';
import { Button } from '../../controls/Button.tsx';
import { Failure } from '../../controls/Failure.tsx';
import { formatNumber } from '../../controls/format.ts';
import { useTask } from '../../controls/useTask.ts';
import { LayerEditor } from '../../explain/NetworkEditor.tsx';
import type { Answering } from './answering.ts';
import { Statement } from './Statement.tsx';

export function Repair({ task, variant, answer, onAnswer, working }: Answering<'repair'>) {
  const given = writtenOut(variant.network);
  const network = answer ?? given;
  const classes = useTask(
    () =>
      working(async (posed) => ({
        wanted: await classesOf(posed, posed.model),
        now: await posed.lab.using(network, (model) => classesOf(posed, model)),
      })),
    [network],
  );
  const { wanted, now } = classes.latest ?? {};
  const nameOf = (label?: number | null) =>
    typeof label === 'number' ? className(variant.problem, label) : label === null && 'a tie';
  const changes = countChanges(given, network);
  return (
    <>
      <Statement problem={variant.problem} />
      <div class="layer-editors">
        {network.layers.map((layer, at) => (
          <LayerEditor key={at} network={network} layer={layer} at={at} fixedShape onChange={onAnswer} />
        ))}
      </div>
      <div class="row spread">
        <p class={changes > task.changes ? 'problem' : 'hint'}>
          Numbers changed: {changes}, of at most {task.changes}.
        </p>
        <Button icon={RotateCcw} disabled={changes === 0} onClick={() => onAnswer(undefined)}>
          Start again
        </Button>
      </div>
      <Failure error={classes.error} />
      <table class="table text-table">
        <thead>
          <tr>
            <th scope="col">Example</th>
            <th scope="col">Must stay</th>
            <th scope="col">Is now</th>
          </tr>
        </thead>
        <tbody>
          {task.examples.map((example, at) => (
            <tr key={at}>
              <th scope="row">({example.map((value) => formatNumber(value, 6)).join(', ')})</th>
              <td>{nameOf(wanted?.[at])}</td>
              <td data-status={now?.[at] === wanted?.[at] ? undefined : 'refuted'}>{nameOf(now?.[at])}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
