import { expose } from 'comlink';
import { createService } from './service.ts';

// A thread whose script is refused takes no work, and nothing waits for it, so the engine goes on without it.
// WebKit refuses them on a page that only a service worker isolates. An error in a running thread stays fatal.
globalThis.Worker &&= class extends Worker {
  constructor(address: string | URL, options?: WorkerOptions) {
    super(address, options);
    this.addEventListener('error', (event: Event) => event instanceof ErrorEvent || event.stopImmediatePropagation());
  }
};

expose(createService((update) => self.postMessage(update)));
