import { existsSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../api/errors.ts';
import { naming } from '../../inputs/file.ts';
import { accessing, checkOutput } from '../files.ts';
import type { AnalysisFlags } from '../options/analysis.ts';
import { field } from '../output/layout.ts';
import { note, print, printJson, showProgress } from '../output/streams.ts';
import { searchProgress, verdictFields } from '../output/verdicts.ts';
import { competitionResult, flatDeclarations, standardOutput } from '../output/witness.ts';
import { Session } from '../session.ts';

interface Flags extends AnalysisFlags {
  network: string[];
  result?: string;
}

/** One word, such as an earlier answer or the competition's `no_result_in_file`. */
const RESULT_START = /^[a-z][a-z_-]*\s*?(?:\n|$)/i;

/** `[NAME=]FILE`, where a file's own name may hold `=` too. */
function parseNetwork([argument = '', ...others]: string[]): { name?: string; path: string } {
  if (others.length > 0)
    throw new InputError('--network is given more than once, but a property may name only one network');
  const [, name, path] = /^([^=/\\]+)=(.+)$/.exec(argument) ?? [];
  return path && !existsSync(argument) && !existsSync(`${argument}.gz`) ? { name, path } : { path: argument };
}

export async function run(propertyPath: string, flags: Flags): Promise<void> {
  const network = parseNetwork(flags.network);
  const { result: resultPath } = flags;
  const writeResult = (text: string) =>
    resultPath && accessing('write', resultPath, () => writeFileSync(resultPath, text));
  if (resultPath)
    checkOutput(resultPath, 'a result file', (bytes) => RESULT_START.test(bytes.toString('latin1', 0, 80)));
  // Stands if the run fails or is killed, in place of an earlier instance's answer.
  writeResult('error\n');

  await Session.run(flags, async (session) => {
    const loaded = await session.load(network.path);
    const { model } = loaded;
    const problem = await session.readProblem(propertyPath);
    await naming(propertyPath, async () => {
      const declare = () => (problem.kind === 'vnnlib' ? model.declarations(problem) : flatDeclarations(model.info));
      let declarations = network.name ? await declare() : undefined;
      if (declarations?.networkName && declarations.networkName !== network.name) {
        throw new InputError(
          `it declares the network "${declarations.networkName}", but --network names "${network.name}"`,
        );
      }
      if (!flags.json) note(field('Property', await model.describe(problem)));

      const report = await model.verify(problem, session.options(), {
        signal: session.signal,
        onProgress: (progress) => showProgress(() => searchProgress(progress)),
      });
      if (report.counterexample && (resultPath || !flags.json)) declarations ??= await declare();
      if (resultPath) writeResult(competitionResult(report, declarations));
      const result = await session.decorate(loaded, () => problem, report, basename(propertyPath));
      if (flags.json) return printJson(result);
      note(verdictFields(report).join('\n'));
      print(standardOutput(report, declarations));
      if (result.link) print(result.link);
    });
  });
}
