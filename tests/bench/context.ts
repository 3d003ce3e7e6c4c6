import { polycert, scratch } from '../cli/polycert.ts';
import { type Host, openChromium, openNode } from './hosts.ts';
import { median } from './probes.ts';

export interface BenchOptions {
  corpus?: string;
  manifest?: string[];
  peer?: string[];
  first: number;
  match?: string;
  browser: boolean;
}

/** Three significant digits. */
export const figure = (value: number) =>
  Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 6 });
export const milliseconds = (seconds: number) => figure(seconds * 1000);

/** What the sections share. */
export class Context {
  /** `files.write(name, content)` returns the path of a file that is removed at the end. */
  readonly files = scratch();
  #hosts?: Promise<Host[]>;

  constructor(readonly options: BenchOptions) {}

  /** Node, then Chromium. Each runs the functions of probes.ts. */
  hosts(): Promise<Host[]> {
    this.#hosts ??= Promise.all([openNode(), ...(this.options.browser ? [openChromium(this.files.folder)] : [])]);
    return this.#hosts;
  }

  /** A row's cells: `measure`'s result in each host, one host at a time. */
  async inEachHost<T>(measure: (host: Host) => Promise<T>): Promise<T[]> {
    const results: T[] = [];
    for (const host of await this.hosts()) results.push(await measure(host));
    return results;
  }

  /** The median seconds from starting the command to its exit. */
  async timeCommand(args: string[], runs = 5): Promise<number> {
    const times: number[] = [];
    while (times.length < runs) {
      const started = performance.now();
      const { code, stderr } = await polycert(args);
      if (code !== 0) throw new Error(`polycert ${args.join(' ')}: ${stderr}`);
      times.push((performance.now() - started) / 1000);
    }
    return median(times);
  }

  /** Prints a table's title and header, and returns a function that prints a row. */
  table(title: string, header: string[]): (cells: unknown[]) => void {
    const row = (cells: unknown[]) => console.log(`| ${cells.join(' | ')} |`);
    console.log(`\n### ${title}\n`);
    row(header);
    console.log(`|---|${'--:|'.repeat(header.length - 1)}`);
    return row;
  }

  async close(): Promise<void> {
    for (const host of (await this.#hosts) ?? []) await host.close();
    this.files.remove();
  }
}
