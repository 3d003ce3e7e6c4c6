/** Counts tests and checks across tools, going on after a failure so that one run shows them all. */
export class Tally {
  #passed = 0;
  #failed = 0;
  readonly #failures: string[] = [];

  /** Runs a step. It counts as one check, unless `count` can say how many tests it held. */
  async step(name: string, work: () => Promise<unknown>, count?: () => Promise<[number, number]>): Promise<void> {
    console.log(`\n== ${name}`);
    const start = performance.now();
    const error = await work().then(
      () => undefined,
      (reason: Error) => reason,
    );
    const [passed, failed] = (await count?.().catch(() => undefined)) ?? [error ? 0 : 1, 0];
    this.#passed += passed;
    this.#failed += Math.max(failed, error ? 1 : 0);
    if (error || failed > 0) this.#failures.push(name);
    console.log(`== ${name}: ${error?.message ?? 'done'} (${Math.round((performance.now() - start) / 1000)} s)`);
  }

  finish(): void {
    if (this.#failures.length > 0) {
      console.log(`\nFailures in: ${this.#failures.join(', ')}`);
      process.exitCode = 1;
    }
    console.log(`\n${this.#passed} passed, ${this.#failed} failed`);
  }
}
