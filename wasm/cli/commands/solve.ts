import { writeJson } from '../../course/documents.ts';
import { Sitting } from '../../course/sitting.ts';
import { studentId } from '../../course/student.ts';
import { type CourseFlags, teaching } from '../course.ts';
import { print } from '../output/streams.ts';

export function run(path: string, flags: CourseFlags & { student: string }): Promise<void> {
  return teaching(path, flags, async (assignment, lab) => {
    print(writeJson(await new Sitting(assignment, studentId(flags.student), lab).solve()).trimEnd());
  });
}
