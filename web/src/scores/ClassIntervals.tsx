import { extent } from 'd3-array';
import { formatBound, formatNumber } from '../controls/format.ts';
import type { Plotted } from '../plots/plotted.ts';
import { Bar, mostImportant, RowPlot } from '../plots/RowPlot.tsx';
import { outputName } from '../state/names.ts';
import { focusedOutput } from '../state/selection.ts';
import { expectedClass } from '../verdict/words.ts';

export function ClassIntervals({ problem, report, stale }: Plotted) {
  const { lower = [], upper = [] } = report.bounds ?? {};
  const label = expectedClass(problem, report);
  // The prediction is the real output, which is not on the scale of scores taken before a Softmax.
  const plain = report.scoresBefore ? [] : report.prediction.output;
  const outputs = mostImportant(lower.length, (output) => (output === label ? Infinity : (upper[output] ?? 0)));
  const ends = outputs.flatMap((output) => [lower[output] ?? 0, upper[output] ?? 0]).filter(Number.isFinite);
  const [least = 0, most = 1] = extent(ends);
  const name = (output: number) => outputName(problem, output);
  const describe = (output: number) => {
    const range = `from ${formatBound(lower[output] ?? 0, 'lower')} to ${formatBound(upper[output] ?? 0, 'upper')}`;
    return `${label === undefined ? '' : 'Score of '}${name(output)}: ${range}`;
  };
  const shown = focusedOutput.value ?? label ?? outputs[0] ?? 0;
  const dot = plain[shown];
  const dots = problem.kind === 'local' ? ' Dots: the input itself.' : ' Dots: the centre.';
  return (
    <RowPlot
      title={label === undefined ? 'Output intervals' : 'Class intervals'}
      hint={`Each ${label === undefined ? 'output' : 'score'} stays within its bar.${plain.length > 0 ? dots : ''}`}
      stale={stale}
      readout={`${describe(shown)}${dot === undefined ? '' : `; dot at ${formatNumber(dot)}`}`}
      table={() => [
        ['output', 'lower', 'upper', 'on the input'],
        ...lower.map((bound, output) => [name(output), bound, upper[output] ?? null, plain[output] ?? null]),
      ]}
      items={outputs}
      total={lower.length}
      name={name}
      chief={label}
      current={focusedOutput.value}
      onPoint={(output) => {
        focusedOutput.value = output;
      }}
      domain={[least, most]}
      rule={lower[label ?? -1]}
    >
      {(output, x) => (
        <>
          <Bar
            from={x(lower[output] ?? 0)}
            to={x(upper[output] ?? 0)}
            colour={output === (label ?? output) ? 'var(--accent)' : 'var(--rival)'}
          />
          {plain[output] !== undefined && (
            <circle cx={x(plain[output])} r={2.75} fill="var(--surface)" stroke="var(--text)" stroke-opacity="0.6" />
          )}
        </>
      )}
    </RowPlot>
  );
}
