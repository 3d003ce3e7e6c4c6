import type { Engine } from '../../api/engine.ts';
import { InputError } from '../../api/errors.ts';
import {
  claimInWords,
  judge,
  type Outcome,
  outcomeTitles,
  replay,
  replayBudget,
  tally,
  unrunnable,
} from '../../links/replay.ts';
import { ModelFinder } from '../claimed-models.ts';
import { ClaimFinder, type Entry, type FindingFlags, type FoundClaim } from '../claims.ts';
import { BAD_INPUT, FAILURE, interruptSignal } from '../exit.ts';
import { withEngine } from '../models.ts';
import { alignColumns, counted, field } from '../output/layout.ts';
import { note, print, printJson, showProgress } from '../output/streams.ts';

interface Flags extends FindingFlags {
  budget?: number;
  timeout?: number;
  threads?: number;
  json?: boolean;
}

async function check(engine: Engine, models: ModelFinder, found: FoundClaim, flags: Flags, signal: AbortSignal) {
  const { certification } = found;
  const model = await models.modelFor(found);
  const { witness: _, ...claim } = certification.claim;
  const { name, sha256 } = certification.model;
  const asked = { claim, model: { name, sha256 } };
  const budget = Math.max(replayBudget(certification, engine.version), flags.budget ?? 0);
  try {
    const report = await replay(model, certification, { budget, timeout: flags.timeout }, signal);
    const property = await model.describe(certification.problem);
    return { ...(await judge(model, certification, report, engine.version)), ...asked, property, report };
  } catch (error) {
    return { ...unrunnable(error as Error), ...asked, property: undefined, report: undefined };
  }
}

function inWords(title: string, result: Awaited<ReturnType<typeof check>>, brief: boolean): string {
  const { outcome, report, property, differences } = result;
  const heading = outcomeTitles[outcome];
  if (brief && outcome === 'reproduced' && report?.verdict === result.claim.verdict) {
    return field(heading, `${claimInWords(report)}, ${result.exact ? 'bit for bit' : 'same verdict'}  ${title}`);
  }
  const rows = differences.map(({ what, claimed, found }) => [what, claimed, found]);
  return [
    field(heading, brief ? `${title}\n${result.explanation}` : result.explanation),
    field('Model', `${JSON.stringify(result.model.name)}, SHA-256 ${result.model.sha256}`),
    ...(property ? [field('Property', property)] : []),
    ...(report
      ? [field('Found here', `${claimInWords(report)}, by ${report.method} in ${report.arithmetic} arithmetic`)]
      : []),
    ...(rows.length > 0 ? [field('Differences', alignColumns([['', 'claimed', 'found'], ...rows]))] : []),
    ...(outcome === 'not-finished' ? [field('Next', 'continue with a larger --budget or --timeout')] : []),
  ].join('\n');
}

export async function run(sources: string[], flags: Flags): Promise<void> {
  const finder = new ClaimFinder(flags);
  let entries: Entry[] = [];
  for (const source of sources) entries = entries.concat(await finder.find(source));
  const single = entries.length === 1;
  const signal = interruptSignal();
  const outcomes: Outcome[] = [];
  await withEngine(flags.threads, async (engine) => {
    const models = new ModelFinder(engine, flags);
    await models.learnNetworks(entries.flatMap((entry) => ('error' in entry ? [] : entry.certification.model.sha256)));
    for (const entry of entries) {
      if (signal.aborted) break;
      try {
        if ('error' in entry) throw entry.error;
        const result = await check(engine, models, entry, flags, signal);
        if (signal.aborted && !single) break;
        outcomes.push(result.outcome);
        const { report, ...judgement } = result;
        if (flags.json) printJson({ source: entry.title, ...judgement, ...report });
        else print(inWords(entry.title, result, !single));
      } catch (error) {
        if (single || !(error instanceof InputError)) throw error;
        if (flags.json) printJson({ source: entry.title, error: error.message });
        else print(field('Refused', `${entry.title}\n${error.message}`));
        process.exitCode ??= BAD_INPUT;
      }
      if (!single) showProgress(() => tally(outcomes, entries.length - outcomes.length));
    }
  });
  if (!single) {
    (flags.json ? note : print)(
      field(counted(entries.length, 'claim'), tally(outcomes, entries.length - outcomes.length)),
    );
  }
  if (outcomes.filter((outcome) => outcome === 'reproduced').length < entries.length) process.exitCode ??= FAILURE;
}
