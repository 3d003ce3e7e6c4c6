import type { Model } from '../../api/engine.ts';
import { InputError } from '../../api/errors.ts';
import type { LocalProblem, Region } from '../../api/problem.ts';
import type { RadiusReport, Report } from '../../api/report.ts';
import { type Examples, parseClass, readExamples } from '../examples.ts';
import { BAD_INPUT } from '../exit.ts';
import type { AnalysisFlags } from '../options/analysis.ts';
import type { InputFlags } from '../options/input.ts';
import type { RegionFlags } from '../options/region.ts';
import { field } from '../output/layout.ts';
import { type RowResult, rowInFull } from '../output/row.ts';
import { RowTable } from '../output/row-table.ts';
import { note, print, printJson, showProgress } from '../output/streams.ts';
import { bracketWords, searchProgress } from '../output/verdicts.ts';
import { regionOf } from '../region.ts';
import { Session } from '../session.ts';

interface Flags extends AnalysisFlags, InputFlags, RegionFlags {
  input: string;
  rivals?: string[];
  radius?: boolean;
  partition?: boolean;
}

type Outcome = Report | RadiusReport | { error: string };

/** Where the search for a radius starts, if no region is given. */
const FIRST_EPS = 0.01;

function withSomethingToMeasure(flags: Flags): Flags {
  const { eps, pixels, patch, lower, upper, brightness, contrast, rotate, scale, shear } = flags;
  const sizes = [eps, pixels, patch, lower, upper, brightness, contrast, rotate, scale, shear];
  const isEmpty = [...sizes, flags.translate, flags.translateX, flags.translateY].every((size) => size === undefined);
  return flags.radius && isEmpty ? { ...flags, eps: FIRST_EPS } : flags;
}

function problemOf(examples: Examples, row: number, region: Region, rivals?: number[]): LocalProblem {
  const label = examples.label(row);
  const { normalisation, classNames, dataset } = examples;
  return {
    version: 1,
    kind: 'local',
    input: dataset.example(row).input,
    region,
    property: { kind: 'class', ...(label !== undefined && { label }), ...(rivals && { rivals }) },
    ...(normalisation && { normalisation }),
    ...(classNames && { classNames }),
    ...(dataset.featureNames && { featureNames: dataset.featureNames }),
  };
}

/** One row gets all the threads and shows its progress; many rows share the threads out. */
async function* analyse(
  session: Session,
  model: Model,
  rows: number[],
  problemAt: (row: number) => LocalProblem,
  { radius, detail, splits }: { radius?: boolean; detail: boolean; splits: boolean },
): AsyncIterable<Outcome> {
  const { signal } = session;
  const options = { ...session.options({ searches: radius || splits }), detail };
  if (radius) {
    for (const row of rows) {
      const search = await model.startRadius(problemAt(row), options);
      const onProgress = (report: RadiusReport) => showProgress(() => `row ${row}: ${bracketWords(report)}`);
      const report = await search.advance({ budget: options.budget, timeout: options.timeout }, { signal, onProgress });
      await search.dispose();
      yield report;
    }
  } else if (rows.length === 1) {
    const onProgress = (report: Report) => showProgress(() => searchProgress(report));
    yield await model.verify(problemAt(rows[0] as number), options, { signal, onProgress });
  } else {
    const problems = (function* () {
      for (const row of rows) yield problemAt(row);
    })();
    yield* model.verifyMany(problems, options, signal);
  }
}

function rowResult({ detail, ...report }: Report, row: number, label: number | undefined): RowResult {
  return {
    row,
    label: label ?? report.prediction.class,
    correct: label === undefined ? null : label === report.prediction.class,
    ...report,
    ...(detail && { partition: { parameters: detail.parameters, cells: detail.partition } }),
  };
}

export async function run(modelPath: string, given: Flags): Promise<void> {
  const flags = withSomethingToMeasure(given);
  await Session.run(flags, async (session) => {
    const loaded = await session.load(modelPath);
    const { model } = loaded;
    const examples = await session.reading(() => readExamples(flags.input, flags, model.info));
    const { rows, classNames } = examples;
    const region = await regionOf(flags, examples.dataset, model.info);
    const rivals = flags.rivals?.map((rival) => parseClass(rival, '--rivals', model.info, classNames));
    const problemAt = (row: number) => problemOf(examples, row, region, rivals);
    const first = problemAt(rows[0] as number);
    const single = rows.length === 1;
    const transforms = Boolean(region.geometry || region.lighting);
    if (flags.partition && !transforms) throw new InputError('--partition needs a transformation such as --rotate');

    const say = flags.json ? note : print;
    const words = await model.describe(first);
    say(
      [
        ...examples.fields,
        field('Property', single ? words : `for row ${rows[0]}, and likewise for the rest:\n${words}`),
      ].join('\n'),
    );
    if (flags.radius) {
      const size = transforms
        ? 'a factor on these ranges'
        : "this region's size, of which the above is only the first try";
      say(field('Searching', `${size}; a certified verdict is for the largest size certified`));
    }
    if (Object.keys(region).length === 0)
      note(field('Note', 'the region is the input alone; give --eps or another region'));
    const table = new RowTable(classNames);
    if (!single && !flags.json) print(`\n${table.heading()}`);

    const detail = Boolean(flags.partition) || (transforms && single && !flags.json && !flags.radius);
    const splits = transforms || (region.noise?.kind === 'patch' && !region.noise.at);
    for await (const outcome of analyse(session, model, rows, problemAt, { radius: flags.radius, detail, splits })) {
      if (session.signal.aborted && !single) break;
      const row = rows[table.tally.total] as number;
      const result =
        'error' in outcome
          ? { row, ...outcome }
          : rowResult(
              await session.decorate(loaded, () => problemAt(row), outcome, `row ${row}`),
              row,
              examples.label(row),
            );
      table.add(result);
      if (flags.json) printJson(result);
      else if (!single || 'error' in result) print(table.line(result));
      else {
        const size = result.radius?.certified;
        print(rowInFull(result, first, size ? await model.resize(first, size) : undefined));
      }
      if (!single) showProgress(() => `${table.tally.total}/${rows.length}: ${table.tally.words()}`);
    }
    if (table.tally.counts.error > 0) process.exitCode ??= BAD_INPUT;
    if (single) return;
    const stopped = session.signal.aborted
      ? [field('Interrupted', `after ${table.tally.total} of ${rows.length}`)]
      : [];
    say(['', ...stopped, ...table.summary()].join('\n'));
  });
}
