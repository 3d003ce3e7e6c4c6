/** What the teachers' commands share: the teacher's copy, and an engine that can find its networks. */

import { InputError } from '../api/errors.ts';
import type { Assignment } from '../course/assignment.ts';
import { readAssignment, readAssignmentLink, requireTeacherCopy } from '../course/documents.ts';
import { Lab } from '../course/lab.ts';
import { naming } from '../inputs/file.ts';
import type { ModelFiles } from '../links/certification.ts';
import { readFile } from './files.ts';
import { galleryFile } from './gallery-file.ts';
import { loadModel, withEngine } from './models.ts';

export interface CourseFlags {
  network?: string[];
  threads?: number;
}

export async function teaching(
  path: string,
  flags: CourseFlags,
  work: (assignment: Assignment, lab: Lab) => Promise<void>,
) {
  const isLink = /#assignment\d+\./.test(path);
  const assignment = await (isLink ? readAssignmentLink(path) : readAssignment(readFile(path)));
  await naming(isLink ? 'the link' : path, () => requireTeacherCopy(assignment));
  // A written-out network is done with before a second thread could wake.
  const isSmall = assignment.tasks.every(({ setup }) => !setup || 'layers' in setup.network);
  await withEngine(flags.threads ?? (isSmall ? 1 : undefined), async (engine) => {
    const given = new Map<string, ModelFiles>();
    for (const network of flags.network ?? []) {
      const { model, files } = await loadModel(engine, network);
      await model.dispose();
      given.set(model.info.sha256, files);
    }
    const lab = new Lab(engine, async ({ sha256, name }) => {
      const files = given.get(sha256);
      if (files) return files;
      const shipped = galleryFile(sha256);
      if (shipped) return { onnx: readFile(shipped).bytes };
      throw new InputError(`the assignment needs the network "${name}" (SHA-256 ${sha256}); give it with --network`);
    });
    await work(assignment, lab);
  });
}
