import { computed } from '@preact/signals';
import type { ModelInfo } from '../../../wasm/api/engine.ts';
import type { Problem } from '../../../wasm/api/problem.ts';
import type { Report } from '../../../wasm/api/report.ts';
import { outcome } from '../state/verification.ts';
import { model, problem } from '../state/workbench.ts';

export interface Plotted {
  info: ModelInfo;
  problem: Problem;
  report: Report;
  /** The report is for earlier inputs. It only holds the plots' places until the next arrives. */
  stale: boolean;
}

let last: Plotted | null = null;

export const plotted = computed(() => {
  const { report, running } = outcome.value;
  const info = model.value?.info;
  if (info && problem.value && report?.bounds) last = { info, problem: problem.value, report, stale: false };
  else last = last && running && last.info === info ? { ...last, stale: true } : null;
  return last;
});
