import { minIndex } from 'd3-array';
import { useMemo, useState } from 'preact/hooks';
import type { Problem } from '../../../wasm/api/problem.ts';
import { formatBound } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';
import { hasSeveralCases } from '../plots/FirstCaseNote.tsx';
import type { Plotted } from '../plots/plotted.ts';
import { Bar, mostImportant, RowPlot } from '../plots/RowPlot.tsx';
import { describeConstraint, typeset } from '../property/words.ts';
import { outputName } from '../state/names.ts';
import { focusedOutput } from '../state/selection.ts';
import { model } from '../state/workbench.ts';
import { expectedClass, rivalsOf } from '../verdict/words.ts';

/**
 * By constraint or, so that the rows line up with the intervals beside them, by class. Null where there is no
 * finite bound. The class that the others are compared with has a row and no margin.
 */
function marginsOf({ problem, report, info }: Plotted, label?: number): Map<number, number | null> {
  if (label === undefined) return new Map(report.margins.entries());
  return new Map(rivalsOf(problem, label, info.outputSize).map((rival, at) => [rival, report.margins[at] ?? null]));
}

function hintFor({ problem, report }: Plotted, isClass: boolean): string {
  // VNN-LIB can be proved with some margins negative, since several constraints may have to be met at once.
  if (problem.kind === 'vnnlib') return 'At the first pass. Above zero, a constraint cannot be met.';
  if (hasSeveralCases(report)) return 'At the first place only. Other places may have less.';
  if (report.verdict === 'certified' && report.margins.some((margin) => margin === null || margin <= 0)) {
    return 'At the first pass. The search then closed the gaps.';
  }
  return `${isClass ? 'The lead over each rival' : 'The room to spare in each'}. All above zero is a proof.`;
}

function useSpeltConstraints(problem: Problem): string[] | undefined {
  const network = model.value;
  const { value } = useTask(
    async () => (problem.kind === 'vnnlib' ? network?.declarations(problem) : undefined),
    [network, problem.kind === 'vnnlib' && problem.text],
  );
  return useMemo(() => value?.constraints.map(typeset), [value]);
}

export function Margins(data: Plotted) {
  const [pointed, setPointed] = useState<number | null>(null);
  const { problem, report, stale } = data;
  const spelt = useSpeltConstraints(problem);
  if (report.margins.length === 0) return null;
  const label = expectedClass(problem, report);
  const isClass = label !== undefined;
  const margins = marginsOf(data, label);
  const least = (item: number) => margins.get(item) ?? -Infinity;
  const all = [...margins.keys(), ...(isClass ? [label] : [])].sort((a, b) => a - b);
  const items = mostImportant(all.length, (at) => -least(all[at] ?? 0)).flatMap((at) => all[at] ?? []);
  const name = (item: number) => {
    if (isClass) return outputName(problem, item);
    const stated = problem.kind === 'local' && problem.property.kind === 'linear' && problem.property.constraints[item];
    return stated ? describeConstraint(problem, stated) : (spelt?.[item] ?? `Constraint ${item + 1}`);
  };
  const current = isClass ? focusedOutput.value : pointed;
  const weakest = items[minIndex(items, (item) => (item === label ? undefined : least(item)))] ?? 0;
  const described = current !== null && margins.has(current) ? current : weakest;
  const bound =
    least(described) === -Infinity ? 'no finite bound' : `at least ${formatBound(least(described), 'lower')}`;
  const finite = items.map(least).filter(Number.isFinite);
  return (
    <RowPlot
      title="Margins"
      hint={hintFor(data, isClass)}
      stale={stale}
      readout={`${isClass ? 'Lead over' : 'Margin of'} ${name(described)}: ${bound}`}
      table={() => [
        [isClass ? 'rival' : 'constraint', 'margin'],
        ...[...margins].map(([item, lead]) => [name(item), lead]),
      ]}
      {...{ items, name, current }}
      total={all.length}
      chief={label}
      onPoint={(item) => {
        if (isClass) focusedOutput.value = item;
        else setPointed(item);
      }}
      domain={[Math.min(0, ...finite), Math.max(0, ...finite)]}
      figure={(item) => (item === label ? '' : formatBound(least(item), 'lower', 3))}
      rule={0}
    >
      {(item, x) =>
        item !== label && (
          <Bar from={x(0)} to={x(least(item))} colour={least(item) > 0 ? 'var(--certified)' : 'var(--open)'} />
        )
      }
    </RowPlot>
  );
}
