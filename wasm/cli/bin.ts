#!/usr/bin/env node
import module from 'node:module';

// From Node 22.1. It serves only what is imported after it, so nothing else is imported above.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
await import('./main.ts');
