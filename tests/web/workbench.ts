import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';
import { findById } from '../../web/gallery/catalogue.ts';

/** The page as a user works it. Shared by the tests and the benchmark. */
export class Workbench {
  constructor(readonly page: Page) {}

  region = (name: string) => this.page.getByRole('region', { name, exact: true });
  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  field = (name: string | RegExp) => this.page.getByRole('textbox', { name, exact: true });
  select = (name: string) => this.page.getByRole('combobox', { name, exact: true });
  plot = (title: string | RegExp) => this.page.getByRole('figure', { name: title, exact: true });
  readout = (title: string | RegExp) => this.plot(title).getByRole('status');
  choose = (name: string) => this.page.getByRole('radio', { name, exact: true }).check();
  openTab = (name: string) => this.page.getByRole('tab', { name }).click();
  setEps = (eps: number | string) => this.eps.fill(String(eps));
  setMethod = (label: string) => this.select('Method').selectOption({ label });
  expectVerdict = (state: string) => expect(this.verdict).toHaveAttribute('data-state', state);

  get verdict() {
    return this.region('Verdict');
  }

  get eps() {
    return this.field(/ε, exact value/);
  }

  get alert() {
    return this.page.getByRole('alert');
  }

  get surface() {
    return this.page.getByRole('application');
  }

  async openGallery(id: string) {
    const { title, summary } = findById(id);
    await this.button(/^Choose a network/).click();
    await this.page.getByRole('dialog').getByRole('button').filter({ hasText: summary }).click();
    await this.region('Network').locator('strong', { hasText: title }).waitFor();
    await this.region('Network').getByText('Opening').waitFor({ state: 'hidden' });
  }

  /** Far too hard to prove, and too small for a counterexample. */
  async startLongSearch() {
    await this.openGallery('mnist-deep');
    await this.setEps(0.07);
    await this.expectVerdict('searching');
  }

  /** Sends files to the page as a drop or a paste does. */
  async drop(files: { name: string; bytes: Buffer }[], as: 'drop' | 'paste' = 'drop') {
    await this.page.evaluate(
      ([encoded, type]) => {
        const transfer = new DataTransfer();
        for (const { name, text } of encoded) {
          transfer.items.add(new File([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))], name));
        }
        const init = { bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer };
        document.body.dispatchEvent(type === 'drop' ? new DragEvent(type, init) : new ClipboardEvent(type, init));
      },
      [files.map(({ name, bytes }) => ({ name, text: bytes.toString('base64') })), as],
    );
  }

  /** Drags through points that are shares of the target's width and height. */
  async drag(target: Locator, points: number[][], steps = 4) {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    const [first, ...rest] = points.map(([across, down]) => [x + across * width, y + down * height]);
    await this.page.mouse.move(first[0], first[1]);
    await this.page.mouse.down();
    for (const [toX, toY] of rest) await this.page.mouse.move(toX, toY, { steps });
    await this.page.mouse.up();
  }

  /** Opens a menu, chooses an item, and returns the file that it saves. */
  async save(menu: string, item: string): Promise<Buffer> {
    await this.button(menu).click();
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(item).click()]);
    return readFile(await download.path());
  }

  exportPlot = (title: string, format: string) => this.save(`Export “${title}”`, format);
  exportJson = async (what: string) => JSON.parse(String(await this.save('Export', `${what} as JSON`)));
}
