/** A zip for Gradescope that holds everything but Node: this program, the teacher's copy and its networks. */

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { strToU8, type Zippable, type ZippableFile, zipSync } from 'fflate';
import { imports, type } from '../../../package.json' with { type: 'json' };
import { totalPoints } from '../../course/assignment.ts';
import { writeJson } from '../../course/documents.ts';
import { referenceTo } from '../../course/lab.ts';
import { kindOf } from '../../inputs/kinds.ts';
import { type CourseFlags, teaching } from '../course.ts';
import { accessing, checkOutput } from '../files.ts';
import { field } from '../output/layout.ts';
import { note } from '../output/streams.ts';

const NODE_VERSION = 'v22.14.0';

const setup = `#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image. Ubuntu's own Node is too old.
set -euo pipefail
cd "$(dirname "$0")"
if node -e 'process.getBuiltinModule("node:os")' 2>/dev/null; then exit 0; fi
command -v curl >/dev/null || { apt-get update && apt-get install -y curl ca-certificates; }
archive="node-${NODE_VERSION}-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/').tar.gz"
for file in "$archive" SHASUMS256.txt; do curl -fsSLO "https://nodejs.org/dist/${NODE_VERSION}/$file"; done
sha256sum --check --ignore-missing SHASUMS256.txt
mkdir -p node
tar -xzf "$archive" -C node --strip-components=1
rm "$archive" SHASUMS256.txt
`;

const runner = (networks: string[]) => `#!/usr/bin/env bash
# Gradescope copies this to /autograder, and unpacks the rest into /autograder/source.
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..
export PATH="$PWD/source/node/bin:$PATH"
mkdir -p results
node source/polycert/dist/cli.js grade source/assignment.json submission \\
${networks.map((path) => `  --network source/${path} \\\n`).join('')}  --metadata submission_metadata.json --format gradescope >results/results.json
`;

const UNIX = 3;
const executable = (text: string): ZippableFile => [strToU8(text), { os: UNIX, attrs: 0o100755 << 16 }];

function programFiles(): Zippable {
  const folder = fileURLToPath(new URL('.', import.meta.url));
  const engine = readdirSync(join(folder, 'engine')).map((name) => `engine/${name}`);
  const names = [...readdirSync(folder).filter((name) => /\.(?:js|md)$/.test(name)), ...engine];
  return {
    'polycert/package.json': strToU8(writeJson({ type, imports })),
    ...Object.fromEntries(names.map((name) => [`polycert/dist/${name}`, readFileSync(join(folder, name))])),
  };
}

export function run(path: string, flags: CourseFlags & { output: string }): Promise<void> {
  const { output } = flags;
  checkOutput(output, 'an autograder', (bytes) => kindOf(bytes) === 'zip' && bytes.includes('run_autograder'));
  return teaching(path, flags, async (assignment, lab) => {
    const files = programFiles();
    const networks = new Set<string>();
    for (const { network } of assignment.tasks.flatMap(({ setup }) => setup ?? [])) {
      if ('layers' in network) continue;
      const folder = `networks/${referenceTo(network).sha256}`;
      const { onnx, weights } = await lab.filesOf(network);
      for (const [name, bytes] of Object.entries({ ...weights, 'network.onnx': onnx }))
        files[`${folder}/${name}`] = bytes;
      networks.add(`${folder}/network.onnx`);
    }
    files['assignment.json'] = strToU8(writeJson(assignment));
    files['setup.sh'] = executable(setup);
    files.run_autograder = executable(runner([...networks]));
    accessing('write', output, () => writeFileSync(output, zipSync(files)));
    note(field('Autograder', `upload ${output} to a programming assignment worth ${totalPoints(assignment)} points`));
  });
}
