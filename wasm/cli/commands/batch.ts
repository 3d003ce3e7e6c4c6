import { basename } from 'node:path';
import { EngineCrashError } from '../../api/errors.ts';
import { sha256 } from '../../api/hash.ts';
import type { Report } from '../../api/report.ts';
import { naming } from '../../inputs/file.ts';
import { BAD_INPUT, exitCodeOf } from '../exit.ts';
import { type Instance, manifestAt, readManifest, resolveFrom } from '../manifest.ts';
import type { AnalysisFlags } from '../options/analysis.ts';
import type { Shard } from '../options/values.ts';
import { counted, duration, field } from '../output/layout.ts';
import { note, print, printJson, showProgress } from '../output/streams.ts';
import { searchProgress, Tally, verdictWords } from '../output/verdicts.ts';
import { ResultsFile } from '../results-file.ts';
import { type Result, Session } from '../session.ts';

interface Flags extends AnalysisFlags {
  shard?: Shard;
  output?: string;
}

type Outcome = (Result & { question: string }) | { error: string };

async function readInstance(session: Session, manifestPath: string, instance: Instance) {
  const loaded = await session.load(resolveFrom(manifestPath, instance.onnx));
  const propertyPath = resolveFrom(manifestPath, instance.vnnlib);
  const problem = await session.readProblem(propertyPath);
  const text = problem.kind === 'vnnlib' ? problem.text : JSON.stringify(problem);
  const question = await sha256(loaded.model.info.sha256 + text);
  return { loaded, propertyPath, problem, question };
}

async function unfinished(session: Session, manifestPath: string, instances: Instance[], results?: ResultsFile) {
  const { method, arithmetic } = session.flags;
  const left: Instance[] = [];
  for (const instance of instances) {
    if (session.signal.aborted) return instances;
    const hashQuestion = async () => (await readInstance(session, manifestPath, instance)).question;
    if (!(await results?.has({ ...instance, method, arithmetic }, hashQuestion))) left.push(instance);
  }
  return left;
}

async function runInstance(
  session: Session,
  manifestPath: string,
  instance: Instance,
  onProgress: (report: Report) => void,
): Promise<Outcome> {
  if (instance.fault) return { error: instance.fault };
  try {
    const { loaded, propertyPath, problem, question } = await readInstance(session, manifestPath, instance);
    const report = await naming(propertyPath, () =>
      loaded.model.verify(problem, session.options({ ownTimeout: instance.timeout }), {
        signal: session.signal,
        onProgress,
      }),
    );
    // What was interrupted is left out of the results, and so of the bundle.
    if (session.signal.aborted) return { ...report, question };
    const title = `${basename(instance.onnx)}, ${basename(instance.vnnlib)}`;
    return { ...(await session.decorate(loaded, () => problem, report, title)), question };
  } catch (error) {
    if (error instanceof EngineCrashError) await session.restart();
    process.exitCode ??= exitCodeOf(error);
    return { error: (error as Error).message };
  }
}

function outcomeLine({ onnx, vnnlib }: Instance, outcome: Outcome): string {
  const line = (verdict: string, time: string) => `${verdict.padEnd(20)}${time.padStart(9)}  ${onnx}  ${vnnlib}`;
  if ('error' in outcome) return `${line('error', '')}\n  ${outcome.error}`;
  const link = outcome.link ? `\n  ${outcome.link}` : '';
  return line(verdictWords(outcome), duration(outcome.seconds.load + outcome.seconds.analysis)) + link;
}

export async function run(path: string, flags: Flags): Promise<void> {
  const manifestPath = manifestAt(path);
  const { shard = { index: 0, count: 1 } } = flags;
  const mine = (await readManifest(manifestPath)).filter((_, index) => index % shard.count === shard.index);
  const results = flags.output ? new ResultsFile(flags.output) : undefined;

  await Session.run(flags, async (session) => {
    const instances = await unfinished(session, manifestPath, mine, results);
    if (instances.length < mine.length) {
      note(field('Resuming', `${counted(mine.length - instances.length, 'instance')} already in ${flags.output}`));
    }
    session.forgetReading();
    const tally = new Tally();
    for (const instance of instances) {
      const position = `${tally.total + 1}/${instances.length}`;
      showProgress(() => `${position}: ${tally.words()}`);
      const outcome = await runInstance(session, manifestPath, instance, (report) =>
        showProgress(() => `${position}: ${searchProgress(report)}`),
      );
      if (session.signal.aborted) break;
      tally.add(outcome);
      const line = { onnx: instance.onnx, vnnlib: instance.vnnlib, ...outcome };
      results?.append(line);
      if (flags.json) printJson(line);
      else print(outcomeLine(instance, outcome));
    }
    if (tally.counts.error > 0) process.exitCode ??= BAD_INPUT;
    const summary = tally.fields();
    if (session.signal.aborted) summary.unshift(field('Interrupted', `after ${tally.total} of ${instances.length}`));
    (flags.json ? note : print)(summary.join('\n'));
  });
}
