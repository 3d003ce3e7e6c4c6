import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { cellName, type Step, stepsOf, titleOf } from '../../../../wasm/course/kinds/bounds.ts';
import { type Column, columnsOf, goalOf } from '../../../../wasm/course/kinds/by-hand.ts';
import { readTyped } from '../../../../wasm/course/numbers.ts';
import { useTask } from '../../controls/useTask.ts';
import { variableTex } from '../../explain/notation.ts';
import { Tex } from '../../explain/Tex.tsx';
import { Markdown } from '../Markdown.tsx';
import type { Answering } from './answering.ts';
import { definitionTex, goalTex, rangeTex } from './formulas.ts';
import { NetworkPicture, walkOf } from './NetworkPicture.tsx';
import { TypedNumber } from './TypedNumber.tsx';

const deepPolyRules = `
- For a ReLU whose input $x$ lies in $[l, u]$ with $l < 0 < u$, the upper line is the chord. The lower line is $x$ if $u > -l$, and otherwise $0$: **a tie takes $0$**.
- A neuron’s bound is the best one met at any step of back-substitution, plain intervals included.`;

/** TeX, and the names of the cells to fill in. Each inner list stays on one line. */
function formulaOf({ kind, variables, column }: Step, columns: Column[]): string[][] {
  const [variable = 0] = variables;
  const own = variableTex(variable);
  if (kind === 'bounds') return [[`${own} \\in [`, 'lower', ',', 'upper', ']']];
  if (kind === 'margin') return [['{} \\ge', 'lower']];
  if (kind === 'substitution') {
    const terms = variables.map((other, at) => [
      at > 0 ? '+' : column % 2 ? '\\ge' : '=',
      `x${other}`,
      variableTex(other),
    ]);
    return [...terms, ['+', 'constant']];
  }
  const input = variableTex(variable - (columns[column]?.variables.length ?? 0));
  return [
    [`${own} \\ge`, 'lowerSlope', input],
    [`${own} \\le`, 'upperSlope', `${input} +{}`, 'upperIntercept'],
  ];
}

function Group({ title, children }: { title: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="sheet-group">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

export function Worksheet({ task, variant, answer = {}, mark, onAnswer, working }: Answering<'bounds'>) {
  const walk = useTask(() => working(walkOf), []).value;
  const columns = useMemo(() => columnsOf(variant.network), []);
  const steps = useMemo(() => stepsOf(variant.network, task.method), []);
  const forward = steps.filter(({ kind }) => kind === 'bounds' || kind === 'lines');
  const boundsOf = (variable: number) => {
    const { kind, column = 0 } = forward.find(({ id }) => id === `x${variable}`) ?? {};
    const source = kind === 'lines' ? variable - (columns[column]?.variables.length ?? 0) : variable;
    const end = (side: string) =>
      Math.max(readTyped(answer[`x${source}.${side}`] ?? ''), kind === 'lines' ? 0 : -Infinity);
    return { lower: end('lower'), upper: end('upper') };
  };
  const partOf = (step: Step, part: string) => {
    if (!step.cells.includes(part)) return <Tex key={part}>{part}</Tex>;
    const cell = `${step.id}.${part}`;
    const label = `${cellName(part)}, in ${titleOf(step)}`;
    return (
      <TypedNumber
        key={part}
        label={label}
        text={answer[cell]}
        onInput={(text) => onAnswer({ ...answer, [cell]: text })}
      />
    );
  };
  const lineOf = (step: Step) => (
    <div key={step.id} class="sheet-step" data-wrong={mark?.step === step.id}>
      {forward.includes(step) && (
        <span class="sheet-definition">
          <Tex>{definitionTex(columns, step.column, step.variables[0] ?? 0)}</Tex>
        </span>
      )}
      <span class="sheet-cells" data-kind={step.kind}>
        {formulaOf(step, columns).map((parts, at) => (
          <span key={at}>{parts.map((part) => partOf(step, part))}</span>
        ))}
      </span>
    </div>
  );
  const inputs = walk?.layers[0]?.neurons.map(
    ({ variable, bounds }) => `$${variableTex(variable)} \\in ${rangeTex([bounds.lower, bounds.upper])}$`,
  );
  return (
    <>
      {walk && (
        <NetworkPicture
          walk={walk}
          boundsOf={boundsOf}
          hint="Your bounds appear as you enter them. A dashed wire is a negative weight."
        />
      )}
      <div class="rules">
        <Markdown>
          {`- The inputs are ${inputs?.join(', ') ?? '…'}. Give fractions such as -3/2, or decimals within ${task.tolerance}.${task.method === 'deeppoly' ? deepPolyRules : ''}`}
        </Markdown>
      </div>
      {columns.slice(1).map(({ kind }, at) => (
        <Group key={at} title={kind === 'relu' ? 'ReLU' : `Layer ${at / 2 + 1}`}>
          {forward.filter(({ column }) => column === at + 1).map(lineOf)}
        </Group>
      ))}
      {task.method === 'deeppoly' && (
        <Group title="Substitute back">
          <div class="sheet-step">
            <Tex>{goalTex(goalOf(variant), columns.at(-1))}</Tex>
          </div>
          {steps.slice(forward.length).map(lineOf)}
        </Group>
      )}
    </>
  );
}
