import { useMemo, useState } from 'preact/hooks';
import type { Model } from '../../../wasm/api/engine.ts';
import { type Bundle, certificationAt } from '../../../wasm/links/bundle.ts';
import { loadNamedModel } from '../../../wasm/links/named-model.ts';
import {
  type Comparison,
  claimInWords,
  judge,
  replay,
  replayBudget,
  tally,
  unrunnable,
} from '../../../wasm/links/replay.ts';
import { Button } from '../controls/Button.tsx';
import { Failure } from '../controls/Failure.tsx';
import { formatCount } from '../controls/format.ts';
import { useTask } from '../controls/useTask.ts';
import { getEngine, watchForCrash } from '../state/engine.ts';
import { attempt } from '../state/notices.ts';
import { OutcomeLabel } from './OutcomeLabel.tsx';
import { openCertification } from './opening.ts';

interface Row {
  comparison: Comparison;
  found?: string;
}

const rowsAtOnce = 100;

/** Fills `rows`. Each further `round` gives the rows that did not finish four times the work. */
async function checkRows(
  bundle: Bundle,
  rows: Map<number, Row>,
  round: number,
  signal: AbortSignal,
  onRow: () => void,
) {
  const engine = await getEngine();
  let model: Model | undefined;
  for (const index of bundle.results.keys()) {
    if (signal.aborted) break;
    const earlier = rows.get(index)?.comparison.outcome;
    if (earlier && earlier !== 'not-finished') continue;
    const certification = certificationAt(bundle, index);
    const { sha256, files } = certification.model;
    try {
      if (model?.info.sha256 !== sha256) {
        await model?.dispose();
        model = undefined;
        model = await loadNamedModel(engine, sha256, files);
      }
      const claimed = replayBudget(certification, engine.version);
      const budget = earlier ? Math.max(claimed, 10_000) * 4 ** round : claimed;
      const report = await replay(model, certification, { budget }, signal);
      if (signal.aborted) break;
      rows.set(index, {
        comparison: await judge(model, certification, report, engine.version),
        found: `Found: ${claimInWords(report)}`,
      });
    } catch (error) {
      rows.set(index, { comparison: unrunnable(error as Error) });
      // "Continue" then has a new engine.
      watchForCrash(error);
    }
    onRow();
  }
  await model?.dispose();
}

export function ResultsTable({ bundle, name }: { bundle: Bundle; name: string }) {
  const rows = useMemo(() => new Map<number, Row>(), [bundle]);
  const [{ round, stopped }, setControl] = useState({ round: 0, stopped: false });
  const [listed, setListed] = useState(rowsAtOnce);
  const { pending, error } = useTask<null>(
    async (signal, publish) => {
      if (!stopped) await checkRows(bundle, rows, round, signal, () => publish(null));
      return null;
    },
    [bundle, round, stopped],
  );
  const outcomes = [...rows.values()].map(({ comparison }) => comparison.outcome);
  const total = bundle.results.length;
  const unfinished = rows.size < total || outcomes.includes('not-finished');
  return (
    <section class="card stack claim-table" aria-label="Results in the bundle">
      <div class="row spread">
        <div>
          <h2>{name}</h2>
          <p role="status" aria-busy={pending}>
            {formatCount(total, 'claim')}, run again in your browser: {tally(outcomes, total - rows.size)}.
          </p>
        </div>
        {pending && !stopped && <Button onClick={() => setControl({ round, stopped: true })}>Stop</Button>}
        {!pending && unfinished && (
          <Button onClick={() => setControl({ round: round + 1, stopped: false })}>Continue</Button>
        )}
      </div>
      <Failure error={error} />
      <div class="claim-rows">
        <table class="table">
          <thead>
            <tr>
              <th scope="col">Problem</th>
              <th scope="col">Claimed</th>
              <th scope="col">Here</th>
            </tr>
          </thead>
          <tbody>
            {bundle.results.slice(0, listed).map(({ title, certification }, index) => {
              const row = rows.get(index);
              return (
                <tr key={index}>
                  <th scope="row">
                    <button
                      type="button"
                      class="claim-open"
                      onClick={() => attempt(() => openCertification(certificationAt(bundle, index)))}
                    >
                      {title || `Result ${index + 1}`}
                    </button>
                  </th>
                  <td class="muted">“{claimInWords(certification.claim)}”</td>
                  <td>
                    {row ? <OutcomeLabel outcome={row.comparison.outcome} /> : <span class="muted">Not checked</span>}
                    {row && row.comparison.outcome !== 'reproduced' && (
                      <div class="hint">{row.found ?? row.comparison.explanation}</div>
                    )}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
        {listed < total && (
          <Button kind="quiet" onClick={() => setListed(listed + 10 * rowsAtOnce)}>
            Show more
          </Button>
        )}
      </div>
    </section>
  );
}
