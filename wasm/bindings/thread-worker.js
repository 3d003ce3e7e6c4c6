// Emscripten puts this in the threaded build, where it shadows the Worker that starts each thread.
// Node's workers inherit the process's flags, and some, such as --input-type, stop them from starting.
// biome-ignore lint/correctness/noUnusedVariables: Emscripten's code uses it
var Worker = globalThis.process?.versions?.node
  ? class extends process.getBuiltinModule('node:worker_threads').Worker {
      constructor(address, options) {
        super(address, { ...options, execArgv: [] });
      }
    }
  : globalThis.Worker;
