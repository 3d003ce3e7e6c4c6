import { Download, Upload } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { readResults, zipCases } from '../../../../wasm/course/cases.ts';
import { writeJson } from '../../../../wasm/course/documents.ts';
import type { Result } from '../../../../wasm/course/kinds/verifier.ts';
import { Button } from '../../controls/Button.tsx';
import { download } from '../../controls/download.ts';
import { Failure } from '../../controls/Failure.tsx';
import { FileButton } from '../../controls/FileButton.tsx';
import { readFile } from '../../model/openFiles.ts';
import { describeRegion } from '../../region/words.ts';
import { attempt } from '../../state/notices.ts';
import { methodNames } from '../../verdict/words.ts';
import { Markdown } from '../Markdown.tsx';
import type { Answering } from './answering.ts';

function rulesOf({ asks, reference, allowance }: Answering<'verifier'>['task']): string {
  const rules =
    asks === 'bounds'
      ? `- Fill in a lower and an upper bound for each output of each case. The property in a case’s file does not matter.
- Each case earns the width of the reference’s bounds (${methodNames[reference]}) over the width of yours. A refuted case earns nothing, and an undecided one half.
- For rounding, a bound may be out by ${allowance}, or by that share of itself if it is above 1.`
      : `- Fill in \`certified\`, \`falsified\` or \`unknown\` for each case.
- The score is the number that you certify over the number that the reference (${methodNames[reference]}) does. Each refuted verdict costs half of the points.
- For rounding, a property that fails by less than ${allowance} refutes nothing.`;
  return `- The zip holds \`network.onnx\`, each case as JSON and, where it can be, as VNN-LIB, and \`results.csv\`.\n${rules}`;
}

const summaryOf = ({ verdict, lower }: Result = {}) => verdict ?? (lower ? `${lower.length} ranges` : '–');

export function OwnVerifier({ task, variant, answer, mark, onAnswer, working }: Answering<'verifier'>) {
  const [error, setError] = useState<Error>();
  async function upload([file]: File[]) {
    try {
      if (file) onAnswer(await working(async (posed) => readResults(await readFile(file), posed)));
      setError(undefined);
    } catch (failure) {
      setError(failure as Error);
    }
  }
  return (
    <>
      <div class="rules">
        <Markdown>{rulesOf(task)}</Markdown>
      </div>
      <div class="row">
        <Button
          icon={Download}
          onClick={() => attempt(async () => download(`${task.id}-cases.zip`, await working(zipCases)))}
        >
          Download your cases
        </Button>
        <FileButton icon={Upload} onFiles={upload}>
          Upload results.csv
        </FileButton>
      </div>
      <Failure error={error} />
      <table class="table text-table">
        <thead>
          <tr>
            <th scope="col">Case</th>
            <th scope="col">Region</th>
            <th scope="col">Your result</th>
          </tr>
        </thead>
        <tbody>
          {variant.cases?.map(({ region, input }, at) => {
            const finding = mark?.findings?.[at];
            return (
              <tr key={at}>
                <th scope="row">{at + 1}</th>
                <td>{describeRegion(region, input)}</td>
                <td>
                  {summaryOf(answer?.[at])}
                  {finding && (
                    <p class="hint">
                      <strong data-status={finding.status}>{finding.status}:</strong> {finding.text}{' '}
                      {finding.input && (
                        <button
                          type="button"
                          class="text-button"
                          onClick={() => download(`case-${at + 1}-escape.json`, writeJson(finding.input ?? []))}
                        >
                          Save that input
                        </button>
                      )}
                    </p>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </>
  );
}
