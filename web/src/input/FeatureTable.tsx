import type { ComponentProps } from 'preact';
import { useState } from 'preact/hooks';
import type { LocalProblem } from '../../../wasm/api/problem.ts';
import { Lockable } from '../controls/Lockable.tsx';
import { NumberField } from '../controls/NumberField.tsx';
import { Pager } from '../controls/Pager.tsx';
import { inputName } from '../state/names.ts';
import { isShown } from '../state/restrictions.ts';
import { focusedInput } from '../state/selection.ts';
import { editLocal, editRegion } from '../state/workbench.ts';
import { withExample } from './example.ts';

const pageSize = 8;

const setValue = (index: number, value: number) =>
  editLocal((problem) => {
    const { input, region } = withExample(problem, { input: { values: problem.input.values.with(index, value) } });
    return { input, region };
  });

const setSide = (side: 'lower' | 'upper', index: number, value: number) =>
  editRegion((region) =>
    region.noise?.kind === 'box'
      ? { ...region, noise: { ...region.noise, [side]: region.noise[side].with(index, value) } }
      : region,
  );

type SideProps = Omit<ComponentProps<typeof NumberField>, 'onChange'> & { side: 'lower' | 'upper'; index: number };

function BoxSide({ side, index, ...field }: SideProps) {
  return (
    <td>
      <Lockable control="region">
        <NumberField {...field} onChange={(typed) => setSide(side, index, typed)} />
      </Lockable>
    </td>
  );
}

/** The values of an input that is no picture, with the sides of its box if the region is one. */
export function FeatureTable({ problem }: { problem: LocalProblem }) {
  const [wantedPage, setPage] = useState(0);
  const { values } = problem.input;
  const box = problem.region.noise?.kind === 'box' && isShown('region') ? problem.region.noise : null;
  const pages = Math.ceil(values.length / pageSize);
  const page = Math.min(wantedPage, pages - 1);
  return (
    <>
      <table class="table features">
        <thead>
          <tr>
            <th>Feature</th>
            <th>Value</th>
            {box && <th>From</th>}
            {box && <th>To</th>}
          </tr>
        </thead>
        <tbody>
          {values.slice(page * pageSize, (page + 1) * pageSize).map((value, offset) => {
            const index = page * pageSize + offset;
            const name = inputName(problem, index);
            const [lower = value, upper = value] = [box?.lower[index], box?.upper[index]];
            return (
              <tr key={index} class={focusedInput.value === index ? 'focused' : undefined}>
                <th scope="row">{name}</th>
                <td>
                  <Lockable control="input">
                    <NumberField label={name} value={value} onChange={(typed) => setValue(index, typed)} />
                  </Lockable>
                </td>
                {box && <BoxSide side="lower" label={`${name} from`} index={index} value={lower} max={upper} />}
                {box && <BoxSide side="upper" label={`${name} to`} index={index} value={upper} min={lower} />}
              </tr>
            );
          })}
        </tbody>
      </table>
      {pages > 1 && <Pager noun="page" index={page} count={pages} onChange={setPage} />}
    </>
  );
}
