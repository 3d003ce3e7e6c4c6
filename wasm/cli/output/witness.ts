/** The answers that other programs read: the VNN-LIB standard's, and VNN-COMP's result file. */

import type { Declarations, ModelInfo } from '../../api/engine.ts';
import type { Counterexample, Report } from '../../api/report.ts';

/** A file states what must not happen, so `unsat` is a proof. */
function answer({ verdict, reason }: Report, timedOut: string): string {
  if (verdict === 'unknown') return reason === 'timeout' ? timedOut : 'unknown';
  return verdict === 'certified' ? 'unsat' : 'sat';
}

/** The shortest decimal that reads back as the same number, with a point and no exponent, as VNN-LIB has them. */
export function decimal(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  const [mantissa = '', exponent] = Math.abs(value).toExponential().split('e');
  const whole = Number(exponent) + 1;
  const digits = '0'.repeat(Math.max(0, 1 - whole)) + mantissa.replace('.', '').padEnd(whole + 1, '0');
  const point = Math.max(whole, 1);
  return `${value < 0 ? '-' : ''}${digits.slice(0, point)}.${digits.slice(point)}`;
}

/** For a problem that declares nothing: VNN-LIB 1.0's X and Y. */
export function flatDeclarations({ inputSize, outputSize }: ModelInfo): Declarations {
  const flat = (name: string, size: number) => [{ name, elementType: 'Real', shape: [size], offset: 0, size }];
  return { version: 1, networkName: '', inputs: flat('X', inputSize), outputs: flat('Y', outputSize), constraints: [] };
}

function assignment({ input, output }: Counterexample, { inputs, outputs }: Declarations): string[] {
  const lines = (tensors: Declarations['inputs'], values: number[]) =>
    tensors.flatMap(({ name, elementType, shape, offset, size }) => [
      `${name} ${elementType} [${shape.join(',')}]`,
      ...values.slice(offset, offset + size).map(decimal),
    ]);
  return [...lines(inputs, input), ...lines(outputs, output)];
}

export function standardOutput(report: Report, declarations?: Declarations): string {
  const witness = report.counterexample && declarations ? assignment(report.counterexample, declarations) : [];
  return [answer(report, 'timed-out'), ...witness].join('\n');
}

export function competitionResult(report: Report, declarations?: Declarations): string {
  const { counterexample } = report;
  if (!counterexample || !declarations) return `${answer(report, 'timeout')}\n`;
  if (declarations.version === 2) return `${standardOutput(report, declarations)}\n`;
  const pairs = (name: string, values: number[]) =>
    values.map((value, index) => `(${name}_${index} ${decimal(value)})`);
  return `sat\n(${[...pairs('X', counterexample.input), ...pairs('Y', counterexample.output)].join('\n ')})\n`;
}
