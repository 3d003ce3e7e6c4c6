/** Where the check on screen stands, in a word and in a sentence. */
import { CircleHelp, LoaderCircle, Pause, ShieldCheck, ShieldX, TriangleAlert } from 'lucide-preact';
import type { Problem } from '../../../wasm/api/problem.ts';
import { asSentence } from '../controls/format.ts';
import type { Outcome } from '../state/verification.ts';
import { describeVerdict } from './words.ts';

export const states = {
  certified: { title: 'Certified', icon: ShieldCheck },
  falsified: { title: 'Falsified', icon: ShieldX },
  unknown: { title: 'Unknown', icon: CircleHelp },
  searching: { title: 'Searching…', icon: LoaderCircle },
  checking: { title: 'Checking…', icon: LoaderCircle },
  paused: { title: 'Not checked', icon: Pause },
  error: { title: 'Cannot be checked', icon: TriangleAlert },
};

export type State = keyof typeof states;

export function stateOf({ report, running, error }: Outcome): State {
  if (error) return 'error';
  if (!report) return running ? 'checking' : 'paused';
  return running && report.verdict === 'unknown' ? 'searching' : report.verdict;
}

export function sentence(state: State, problem: Problem, { report, error }: Outcome): string {
  if (error) return asSentence(error.message);
  if (state === 'paused')
    return 'This has not been run. If it crashed before, make the region smaller or choose a lighter method.';
  if (!report) return 'Bounding every neuron over the whole region.';
  if (state !== 'searching') return describeVerdict(problem, report);
  if (report.method !== 'complete') return 'One pass has not proved it. Tightening the bounds.';
  return 'One pass of DeepPoly has not proved it. Looking for a counterexample, and splitting the problem into easier ones.';
}
