/** The one number that a task means by a region's size. */
import { InputError } from '../../api/errors.ts';
import type { LocalProblem, Region } from '../../api/problem.ts';

export interface Measure {
  name: string;
  unit: string;
  whole: boolean;
}

export const isTransformed = ({ lighting, geometry }: Region) => Boolean(lighting || geometry);

export function measureOf(region: Region): Measure {
  if (region.geometry?.rotate) return { name: 'angle', unit: '°', whole: false };
  if (isTransformed(region)) throw new InputError('a region with lighting or geometry has a size only if it rotates');
  if (region.noise?.kind === 'patch') return { name: 'patch side', unit: '', whole: true };
  if (region.noise?.kind === 'l0') return { name: 'pixel count', unit: '', whole: true };
  return { name: 'ε', unit: '', whole: false };
}

export function checkSizes(region: Region, sizes: number[]): void {
  const { name, whole } = measureOf(region);
  const broken = sizes.find((size) => whole && !Number.isInteger(size));
  if (broken) throw new InputError(`a ${name} is a whole number, not ${broken}`);
}

/** An angle goes both ways, a patch is square, and a box becomes ε either side of the input. */
function resizedRegion(region: Region, size: number): Region {
  const { noise, geometry } = region;
  if (geometry?.rotate) return { ...region, geometry: { ...geometry, rotate: [0 - size, size] } };
  if (!noise || noise.kind === 'box') return { noise: { kind: 'linf', eps: size } };
  if (noise.kind === 'patch') return size < 1 ? {} : { noise: { ...noise, width: size, height: size } };
  return { noise: noise.kind === 'l0' ? { ...noise, pixels: size } : { ...noise, eps: size } };
}

export const resized = (problem: LocalProblem, size: number): LocalProblem => ({
  ...problem,
  region: resizedRegion(problem.region, size),
});
