/** A request, and what its author claims came of it. Nothing in one is believed until it has been run again. */
import * as z from 'zod/mini';
import type { Problem } from '../api/problem.ts';
import type { RadiusReport, Report } from '../api/report.ts';
import { arithmeticSchema, methodSchema, problemSchema, seedSchema } from '../api/schema.ts';
import { isFileAddress } from './address.ts';
import { packWitness, witnessSchema } from './witness.ts';

export const sha256Schema = z.string().check(z.regex(/^[0-9a-f]{64}$/));

export const fileAddressSchema = z
  .string()
  .check(z.minLength(1), z.maxLength(2000), z.refine(isFileAddress, { error: 'expected an http or https address' }));

/** What `Engine.load` takes. */
export const modelFilesSchema = z.object({
  onnx: z.instanceof(Uint8Array<ArrayBufferLike>),
  weights: z.optional(z.record(z.string(), z.instanceof(Uint8Array<ArrayBufferLike>))),
});

export const modelReferenceSchema = z.object({
  /** `ModelInfo.sha256`, which alone says which model is meant. */
  sha256: sha256Schema,
  name: z.string(),
  url: z.optional(fileAddressSchema),
  files: z.optional(modelFilesSchema),
});

const optionsSchema = z.strictObject({
  method: methodSchema,
  arithmetic: arithmeticSchema,
  seed: seedSchema,
  /** The work that the author's run took, whether it ended by itself or was stopped. */
  budget: z.number().check(z.nonnegative()),
});

const claimSchema = z.object({
  engine: z.string().check(z.regex(/^[\w.+-]{1,64}$/)),
  verdict: z.enum(['certified', 'falsified', 'unknown']),
  reason: z.nullable(z.enum(['imprecise', 'timeout', 'budget', 'rounding', 'cancelled', 'memory'])),
  margin: z.nullable(z.number()),
  digest: z.string().check(z.regex(/^[0-9a-f]{8,128}$/)),
  /** Present if the request was for the largest certified size. */
  radius: z.optional(z.object({ certified: z.nullable(z.number()), falsified: z.nullable(z.number()) })),
  witness: z.optional(witnessSchema),
});

export const certificationSchema = z
  .object({ model: modelReferenceSchema, problem: problemSchema, options: optionsSchema, claim: claimSchema })
  .check(
    z.refine(({ problem, claim }) => !claim.radius || problem.kind === 'local', {
      error: 'a VNN-LIB problem has no radius',
    }),
  );

/** A problem to work on, about which nothing is claimed. */
export const workSchema = z.object({
  model: modelReferenceSchema,
  problem: problemSchema,
  options: z.partial(optionsSchema, { seed: true, budget: true }),
});

export type Work = z.infer<typeof workSchema>;
export type ModelFiles = z.infer<typeof modelFilesSchema>;
export type ModelReference = z.infer<typeof modelReferenceSchema>;
export type Claim = z.infer<typeof claimSchema>;
export type Certification = z.infer<typeof certificationSchema>;

export interface Result {
  model: ModelReference;
  problem: Problem;
  seed?: number;
  report: Report | RadiusReport;
  /** `Engine.version`. */
  engine: string;
}

export function certificationOf({ model, problem, seed = 0, report, engine }: Result): Certification {
  const { verdict, reason, margin, digest, method, arithmetic, counterexample } = report;
  return {
    model,
    problem,
    options: { method, arithmetic, seed, budget: report.work.units },
    claim: {
      engine,
      verdict,
      reason,
      margin,
      digest,
      ...('radius' in report && { radius: report.radius }),
      ...(counterexample && { witness: packWitness(problem, counterexample) }),
    },
  };
}

export function sizeOf({ onnx, weights = {} }: ModelFiles): number {
  return Object.values(weights).reduce((size, bytes) => size + bytes.length, onnx.length);
}
