import './verdict.css';
import { LoaderCircle } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { Report } from '../../../wasm/api/report.ts';
import { formatBound, formatCount, formatNumber, formatPercent, formatSeconds } from '../controls/format.ts';
import { useResize } from '../controls/useResize.ts';
import { kindOf, knobs } from '../region/kinds.ts';
import { isShown } from '../state/restrictions.ts';
import { outcome } from '../state/verification.ts';
import { model, problem as shownProblem } from '../state/workbench.ts';
import { Counterexample } from './Counterexample.tsx';
import { NextStep } from './NextStep.tsx';
import { type State, sentence, stateOf, states } from './state.ts';
import { Terms } from './Terms.tsx';

/** A search stops as soon as it has any positive margin, so one this small says nothing more. */
const slightMargin = 1e-9;

function facts({ margin, work, seconds, verdict, scoresBefore, counterexample }: Report): string {
  const isSlight = margin !== null && margin > 0 && margin < slightMargin;
  const parameters = knobs.map(({ name, label, unit }) => {
    const value = counterexample?.parameters?.[name];
    return value !== undefined && `${label.toLowerCase()} ${formatNumber(value, 4)}${unit}`;
  });
  const parts = [
    ...parameters,
    margin !== null &&
      verdict !== 'falsified' &&
      `margin ${isSlight ? 'above 0' : `at least ${formatBound(margin, 'lower')}`}`,
    verdict === 'unknown' && work.settled > 0 && `${formatPercent(work.settled)} proved`,
    verdict !== 'falsified' && work.subproblems > 1 && formatCount(work.subproblems, 'subproblem'),
    `${verdict === 'certified' ? 'proved in ' : verdict === 'falsified' ? 'found in ' : ''}${formatSeconds(seconds.analysis)}`,
    scoresBefore && `scores before ${scoresBefore}`,
  ];
  const text = parts.filter(Boolean).join(' · ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An element that has had to grow does not shrink again until its width or `key` changes. */
function useSteadyHeight(key: unknown[]) {
  const width = useRef(0);
  const ref = useResize<HTMLDivElement>((element) => {
    const box = element.getBoundingClientRect();
    const { style } = element;
    // Letting go may resize it, which an observer must not do in its own turn.
    if (box.width === width.current) style.setProperty('--tallest', `${box.height}px`);
    else requestAnimationFrame(() => style.removeProperty('--tallest'));
    width.current = box.width;
  });
  useLayoutEffect(() => void ref.current?.style.removeProperty('--tallest'), key);
  return ref;
}

export function VerdictTitle({ state }: { state: State }) {
  const { title, icon: Icon } = states[state];
  return (
    <span class="verdict-title">
      <Icon class={Icon === LoaderCircle ? 'spinning' : undefined} aria-hidden="true" />
      {title}
    </span>
  );
}

function Verdict({ problem }: { problem: Problem }) {
  const { report, running } = outcome.value;
  const state = stateOf(outcome.value);
  const main = useSteadyHeight([model.value, problem.kind === 'local' && kindOf(problem.region)]);
  return (
    <section
      class="card verdict"
      aria-label="Verdict"
      data-state={state}
      data-digest={running ? undefined : report?.digest}
    >
      <div class="verdict-main" ref={main}>
        <div class="verdict-words">
          <div role="status" aria-busy={running}>
            <h2>
              <VerdictTitle state={state} />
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

export function VerdictPanel() {
  const problem = shownProblem.value;
  if (!problem) return null;
  if (isShown('verdict')) return <Verdict problem={problem} />;
  return isShown('property') ? (
    <div class="card terms-alone">
      <Terms />
    </div>
  ) : null;
}
