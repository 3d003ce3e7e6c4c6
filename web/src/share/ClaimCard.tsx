import { useState } from 'preact/hooks';
import { InputError } from '../../../wasm/api/errors.ts';
import { type Comparison, claimInWords, judge, replay, replayBudget, unrunnable } from '../../../wasm/links/replay.ts';
import { Button } from '../controls/Button.tsx';
import { useTask } from '../controls/useTask.ts';
import { keepGoing, outcome } from '../state/verification.ts';
import { edit, model } from '../state/workbench.ts';
import { OutcomeLabel } from './OutcomeLabel.tsx';
import type { OpenClaim } from './visit.ts';

function Differences({ comparison: { differences, outcome } }: { comparison: Comparison }) {
  if (differences.length === 0 || outcome === 'not-finished') return null;
  return (
    <details open={outcome === 'not-reproduced'}>
      <summary class="hint">What differs</summary>
      <table class="table claim-differences">
        <thead>
          <tr>
            <td />
            <th scope="col">Claimed</th>
            <th scope="col">Found here</th>
          </tr>
        </thead>
        <tbody>
          {differences.map(({ what, claimed, found }) => (
            <tr key={what}>
              <th scope="row">{what}</th>
              <td>{what === 'digest' ? `${claimed.slice(0, 8)}…` : claimed}</td>
              <td>{what === 'digest' ? `${found.slice(0, 8)}…` : found}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

function Card({ claim, comparison, onContinue }: { claim: OpenClaim; comparison?: Comparison; onContinue(): void }) {
  return (
    <section class={`card stack claim ${comparison?.outcome ?? ''}`} aria-label="Claim">
      <div class="row spread">
        <div role="status">
          <h2>
            <OutcomeLabel outcome={comparison?.outcome} />
          </h2>
          <p>
            The claim is “{claimInWords(claim.certification.claim)}”.{' '}
            {comparison?.explanation ?? 'That is only a claim until your browser has run it again.'}
          </p>
        </div>
        {comparison?.outcome === 'not-finished' && <Button onClick={onContinue}>Continue</Button>}
        {comparison?.exact && (
          <code class="hint" title={claim.certification.claim.digest}>
            digest {claim.certification.claim.digest.slice(0, 12)}
          </code>
        )}
      </div>
      {comparison && <Differences comparison={comparison} />}
    </section>
  );
}

/** The workbench's own run is the re-run, so the verdict beside this card is the one that was compared. */
function VerdictClaim({ claim }: { claim: OpenClaim }) {
  const { report, running, error } = outcome.value;
  const loaded = model.value;
  const judgement = useTask(async () => {
    if (running || !loaded) return undefined;
    if (!report) throw error ?? new Error('it was paused, since the engine crashed.');
    return judge(loaded, claim.certification, report, claim.engine);
  }, [claim, report, running, error]);
  const comparison = judgement.error ? unrunnable(judgement.error) : judgement.value;
  const limits = { budget: Infinity };
  // A run that failed or had no memory left cannot go on, but a new one may do better.
  const ended = (error && !(error instanceof InputError)) || report?.reason === 'memory';
  const onContinue = () => (ended ? edit((same) => same, { limits }) : keepGoing(limits));
  return <Card claim={claim} comparison={comparison} onContinue={onContinue} />;
}

function RadiusClaim({ claim }: { claim: OpenClaim }) {
  const { certification, engine } = claim;
  const [budget, setBudget] = useState(replayBudget(certification, engine));
  const loaded = model.value;
  const { value, error } = useTask(
    async (signal) =>
      loaded
        ? judge(loaded, certification, await replay(loaded, certification, { budget }, signal), engine)
        : undefined,
    [certification, loaded, budget],
  );
  return (
    <Card
      claim={claim}
      comparison={error ? unrunnable(error) : value}
      onContinue={() => setBudget(4 * budget + 10_000)}
    />
  );
}

export function ClaimCard({ claim }: { claim: OpenClaim }) {
  return claim.certification.claim.radius ? <RadiusClaim claim={claim} /> : <VerdictClaim claim={claim} />;
}
