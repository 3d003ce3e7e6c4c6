import './verdict.css';
import { CircleHelp, LoaderCircle, Pause, Play, ShieldCheck, ShieldX, Square, TriangleAlert } from 'lucide-preact';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { Report } from '../../../wasm/api/report.ts';
import { Button } from '../controls/Button.tsx';
import { formatBound, formatCount, formatPercent, formatSeconds } from '../controls/format.ts';
import { Lockable } from '../controls/Lockable.tsx';
import { galleryEntry } from '../model/gallery.ts';
import { isLocked, isShown } from '../state/restrictions.ts';
import { keepGoing, type Outcome, outcome, stop } from '../state/verification.ts';
import { editRegion, editSettings, settings, problem as shownProblem } from '../state/workbench.ts';
import { Counterexample } from './Counterexample.tsx';
import { Terms } from './Terms.tsx';
import { describeVerdict } from './words.ts';

const states = {
  certified: { title: 'Certified', icon: ShieldCheck },
  falsified: { title: 'Falsified', icon: ShieldX },
  unknown: { title: 'Unknown', icon: CircleHelp },
  searching: { title: 'Searching…', icon: LoaderCircle },
  checking: { title: 'Checking…', icon: LoaderCircle },
  paused: { title: 'Not checked', icon: Pause },
  error: { title: 'Cannot be checked', icon: TriangleAlert },
};

type State = keyof typeof states;

function stateOf({ report, running, error }: Outcome): State {
  if (error) return 'error';
  if (!report) return running ? 'checking' : 'paused';
  return running && report.verdict === 'unknown' ? 'searching' : report.verdict;
}

function sentence(state: State, problem: Problem, { report, error }: Outcome): string {
  if (error) return error.message;
  if (state === 'paused')
    return 'This has not been run. If it crashed before, make the region smaller or choose a lighter method.';
  if (!report) return 'Bounding every neuron over the whole region.';
  if (state !== 'searching') return describeVerdict(problem, report);
  if (report.method !== 'complete') return 'One pass has not proved it. Tightening the bounds.';
  return 'One pass of DeepPoly has not proved it. Looking for a counterexample, and splitting the problem into easier ones.';
}

function facts(report: Report): string {
  const { margin, work, seconds, verdict, scoresBefore } = report;
  const parts = [
    margin !== null && verdict !== 'falsified' && `Margin at least ${formatBound(margin, 'lower')}`,
    verdict === 'unknown' && work.settled > 0 && `${formatPercent(work.settled)} settled`,
    work.subproblems > 1 && formatCount(work.subproblems, 'subproblem'),
    `${verdict === 'certified' ? 'proved in ' : verdict === 'falsified' ? 'found in ' : ''}${formatSeconds(seconds.analysis)}`,
    scoresBefore && `scores before ${scoresBefore}`,
  ];
  const text = parts.filter(Boolean).join(' · ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The one thing most worth doing next. */
function NextStep({ state, report, problem }: { state: State; report: Report | null; problem: Problem }) {
  const entry = galleryEntry.value;
  const reason = report?.reason;
  if (state === 'searching' || state === 'checking') {
    return (
      <Button icon={Square} onClick={stop}>
        Stop
      </Button>
    );
  }
  const isCapped = isLocked('method') && settings.value.budget !== undefined && reason === 'budget';
  if (state === 'paused' || (['timeout', 'budget', 'cancelled'].includes(reason ?? '') && !isCapped)) {
    const { budget } = settings.value;
    return (
      <Button
        kind="primary"
        icon={Play}
        onClick={() => keepGoing(isLocked('method') && budget !== undefined ? { budget } : undefined)}
      >
        {report ? 'Keep going' : 'Check it'}
      </Button>
    );
  }
  if (reason === 'imprecise' && report?.method !== 'complete') {
    return (
      <Lockable control="method">
        <Button kind="primary" onClick={() => editSettings({ method: 'complete' })}>
          Use the complete search
        </Button>
      </Lockable>
    );
  }
  const isExample =
    problem.kind === 'local' && JSON.stringify(problem.region) === JSON.stringify(entry?.problem.region);
  if (state !== 'certified' || !entry?.breaking || !isExample || isLocked('region') || !isShown('region')) return null;
  return <Button onClick={() => editRegion((region) => entry.breaking ?? region)}>Try a larger region</Button>;
}

export function VerdictPanel() {
  const problem = shownProblem.value;
  if (!problem) return null;
  if (!isShown('verdict'))
    return isShown('property') ? (
      <div class="card terms-alone">
        <Terms />
      </div>
    ) : null;
  const { report, running } = outcome.value;
  const state = stateOf(outcome.value);
  const { title, icon: Icon } = states[state];
  return (
    <section
      class="card verdict"
      aria-label="Verdict"
      data-state={state}
      data-digest={running ? undefined : report?.digest}
    >
      <div class="verdict-main">
        <div class="verdict-words">
          <div role="status" aria-busy={running}>
            <h2>
              <Icon class={Icon === LoaderCircle ? 'spinning' : undefined} aria-hidden="true" />
              {title}
            </h2>
            <p class="verdict-sentence">{sentence(state, problem, outcome.value)}</p>
          </div>
          <div class="verdict-facts row spread">
            <p class="hint numeric">{report && facts(report)}</p>
            <NextStep state={state} report={report} problem={problem} />
          </div>
        </div>
        {report?.counterexample && isShown('counterexample') && (
          <Counterexample problem={problem} report={report} witness={report.counterexample} />
        )}
        {state === 'searching' && (
          <progress aria-label="Share of the search that is settled" value={report?.work.settled} />
        )}
      </div>
      <Terms />
    </section>
  );
}
