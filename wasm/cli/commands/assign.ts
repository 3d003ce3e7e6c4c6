import { writeFileSync } from 'node:fs';
import { InputError } from '../../api/errors.ts';
import { studentCopy, writeAssignmentLink, writeJson } from '../../course/documents.ts';
import { describeTrial, tryTask } from '../../course/trial.ts';
import { type CourseFlags, teaching } from '../course.ts';
import { accessing, checkOutput } from '../files.ts';
import { linkBase } from '../link-base.ts';
import { counted } from '../output/layout.ts';
import { note, print } from '../output/streams.ts';

interface Flags extends CourseFlags {
  students: number;
  output?: string;
  base?: string;
}

export function run(path: string, flags: Flags): Promise<void> {
  const { output, students } = flags;
  if (output) checkOutput(output, 'a students’ copy', (bytes) => /"copy":\s*"student"/.test(bytes.toString()));
  return teaching(path, flags, async (assignment, lab) => {
    let failed = 0;
    for (const task of students > 0 ? assignment.tasks : []) {
      const trial = await tryTask(assignment, task, lab, students);
      note(`${task.id}: ${describeTrial(trial)}`);
      if (trial.error) failed++;
    }
    if (failed > 0) throw new InputError(`mend ${counted(failed, 'task')} before handing this out`);
    if (output) accessing('write', output, () => writeFileSync(output, writeJson(studentCopy(assignment))));
    print(writeAssignmentLink(assignment, linkBase(flags.base)));
  });
}
