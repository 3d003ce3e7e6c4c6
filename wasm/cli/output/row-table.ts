import type { RadiusReport } from '../../api/report.ts';
import { boundFigure, duration, field, share } from './layout.ts';
import { partitionWords, type RowResult } from './row.ts';
import { bracketWords, className, marginWords, Tally, verdictWords } from './verdicts.ts';

/** Printed a line at a time, so the columns' widths are fixed beforehand. */
export class RowTable {
  readonly tally = new Tally();
  private readonly classNames?: string[];
  private readonly widths: number[];
  private readonly radii: number[] = [];
  private labelled = 0;
  private correct = 0;
  private certifiedCorrect = 0;

  constructor(classNames?: string[]) {
    this.classNames = classNames;
    const widest = Math.max(9, ...(classNames ?? []).map((_, index) => className(index, classNames).length));
    this.widths = [6, widest, widest, 25, 12, 8];
  }

  private align(cells: string[]): string {
    return cells
      .map((cell, column) => cell.padEnd(this.widths[column] ?? 0))
      .join('  ')
      .trimEnd();
  }

  heading(): string {
    return this.align(['row', 'label', 'predicted', 'verdict', 'margin', 'time']);
  }

  add(result: RowResult | { error: string }): void {
    this.tally.add(result);
    if ('error' in result) return;
    if (result.radius) this.radii.push(result.radius.certified ?? 0);
    if (result.correct === null) return;
    this.labelled += 1;
    this.correct += Number(result.correct);
    this.certifiedCorrect += Number(result.correct && result.verdict === 'certified');
  }

  line(result: RowResult | { row: number; error: string }): string {
    if ('error' in result) return this.align([String(result.row), `error: ${result.error}`]);
    const line = this.align([
      String(result.row),
      result.correct === null ? '' : className(result.label, this.classNames),
      className(result.prediction.class, this.classNames),
      result.correct === false ? `${result.verdict} (misclassified)` : verdictWords(result),
      marginWords(result),
      duration(result.seconds.analysis),
      result.radius ? bracketWords(result as RadiusReport) : '',
    ]);
    return [line, ...partitionWords(result), ...(result.link ? [field('Link', result.link)] : [])].join('\n');
  }

  summary(): string[] {
    const { tally, labelled } = this;
    if (tally.total === 0) return [];
    if (this.radii.length > 0) {
      const radii = this.radii.toSorted((a, b) => a - b);
      const at = (share: number) => boundFigure(radii[Math.floor(share * (radii.length - 1))] as number, 'lower');
      return [
        field('Radius', `certified up to ${at(0)} at least, ${at(0.5)} in the median and ${at(1)} at most`),
        ...(labelled > 0 ? [field('Accuracy', share(this.correct, tally.total))] : []),
      ];
    }
    if (labelled === 0) {
      return [
        ...tally.fields(),
        field('Certified', `${share(tally.counts.certified, tally.total)} keep their predicted class`),
      ];
    }
    const poor = this.correct * 2 < labelled && labelled >= 10;
    return [
      ...tally.fields(),
      ...(poor
        ? [field('Next', 'accuracy is low; check that the preprocessing and normalisation are those of training')]
        : []),
      field(
        'Accuracy',
        `${share(this.correct, tally.total)}; certified accuracy ${share(this.certifiedCorrect, tally.total)}`,
      ),
    ];
  }
}
