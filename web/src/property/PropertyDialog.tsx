import './property.css';
import { useRef, useState } from 'preact/hooks';
import type { Model } from '../../../wasm/api/engine.ts';
import type { LocalProblem, Problem, Property } from '../../../wasm/api/problem.ts';
import { Segmented, Select } from '../controls/Choice.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { useTask } from '../controls/useTask.ts';
import { usePrediction } from '../input/usePrediction.ts';
import { galleryEntry } from '../model/gallery.ts';
import { freshProblem } from '../model/pose.ts';
import { outputName } from '../state/names.ts';
import { attempt } from '../state/notices.ts';
import { isLocked } from '../state/restrictions.ts';
import { editLocal, editProblem, model, problem as shownProblem } from '../state/workbench.ts';
import { LinearEditor } from './LinearEditor.tsx';
import { VnnlibEditor } from './VnnlibEditor.tsx';

type Kind = 'keeps' | 'beats' | 'linear' | 'vnnlib';
type ClassProperty = Extract<Property, { kind: 'class' }>;

const kinds = [
  { value: 'keeps', label: 'Keeps its class' },
  { value: 'beats', label: 'Beats a class' },
  { value: 'linear', label: 'Constraints' },
  { value: 'vnnlib', label: 'VNN-LIB' },
] as const;

function kindOf(problem: Problem): Kind {
  if (problem.kind === 'vnnlib') return 'vnnlib';
  return problem.property.kind === 'linear' ? 'linear' : problem.property.rivals ? 'beats' : 'keeps';
}

const setProperty = (property: Property) => editLocal(() => ({ property }));
const otherThan = (label: number) => (label === 0 ? 1 : 0);

function ClassEditor({
  problem,
  property,
  outputs,
}: {
  problem: LocalProblem;
  property: ClassProperty;
  outputs: number;
}) {
  const predicted = usePrediction().value?.class;
  const classes = Array.from({ length: outputs }, (_, value) => ({ value, label: outputName(problem, value) }));
  const { label, rivals } = property;
  if (!rivals) {
    return (
      <>
        <p class="hint">This class must score strictly above every other, for every input in the region.</p>
        <Select
          label="Class"
          value={label}
          options={[{ value: undefined, label: 'whatever the network says of the input' }, ...classes]}
          onChange={(chosen) => setProperty({ kind: 'class', label: chosen })}
        />
      </>
    );
  }
  const winner = label ?? predicted ?? 0;
  return (
    <>
      <p class="hint">Only these are compared. Another class may still come first.</p>
      <div class="row">
        <Select
          label="Class"
          value={winner}
          options={classes}
          onChange={(chosen) =>
            setProperty({ kind: 'class', label: chosen, rivals: rivals.includes(chosen) ? [winner] : rivals })
          }
        />
        <Select
          label="stays above"
          value={rivals[0]}
          options={classes.filter(({ value }) => value !== winner)}
          onChange={(rival = 0) => setProperty({ kind: 'class', label: winner, rivals: [rival] })}
        />
      </div>
    </>
  );
}

async function propertyOf(kind: Exclude<Kind, 'vnnlib'>, network: Model, problem: LocalProblem): Promise<Property> {
  const stated = problem.property.kind === 'class' ? problem.property.label : undefined;
  if (kind === 'keeps') return { kind: 'class', label: stated };
  const output = [...(await network.evaluate(problem.input.values, problem.normalisation, problem.input.picture))];
  const ranked = output.map((_, index) => index).sort((a, b) => (output[b] ?? 0) - (output[a] ?? 0));
  const label = stated ?? ranked[0] ?? 0;
  const rival = ranked.find((index) => index !== label) ?? otherThan(label);
  if (kind === 'beats') return { kind: 'class', label, rivals: [rival] };
  const coefficients = output.map((_, index) => (index === label ? 1 : index === rival ? -1 : 0));
  return { kind: 'linear', constraints: [{ coefficients, constant: 0 }] };
}

/** The local problem that was last replaced by VNN-LIB text, to come back to. */
const setAside = new WeakMap<Model, LocalProblem>();

function VnnlibDraft({ problem, network }: { problem: Problem; network: Model }) {
  const { current: first } = useRef(problem);
  const { value, error, pending } = useTask(
    async () => (first.kind === 'vnnlib' ? first.text : network.toVnnlib(first)),
    [],
  );
  if (pending) return null;
  const use = (text: string) => {
    if (problem.kind === 'local') setAside.set(network, problem);
    const { normalisation, classNames, featureNames } = problem;
    // The text that a local problem becomes is about the network's own inputs, so it is already normalised.
    editProblem(() => ({
      version: 1,
      kind: 'vnnlib',
      text,
      classNames,
      featureNames,
      ...(problem.kind === 'vnnlib' && { normalisation }),
    }));
  };
  return (
    <>
      {error && <p class="hint">Starting from nothing: {error.message}</p>}
      <VnnlibEditor
        network={network}
        first={value ?? ''}
        inUse={problem.kind === 'vnnlib' ? problem.text : undefined}
        onUse={use}
      />
    </>
  );
}

export function PropertyDialog({ onClose }: { onClose(): void }) {
  const [drafting, setDrafting] = useState(false);
  const [problem, network] = [shownProblem.value, model.value];
  if (!problem || !network) return null;
  const { outputSize } = network.info;
  const kind = drafting ? 'vnnlib' : kindOf(problem);
  const choose = async (chosen: Kind) => {
    if (chosen !== 'vnnlib' && chosen !== kindOf(problem)) {
      const local =
        problem.kind === 'local'
          ? problem
          : (setAside.get(network) ?? galleryEntry.peek()?.problem ?? (await freshProblem(network)));
      const property = await propertyOf(chosen, network, local);
      editProblem(() => ({ ...local, property }));
    }
    setDrafting(chosen === 'vnnlib');
  };
  // VNN-LIB text states the inputs too, and so would be a way round a locked region.
  const statesInputs = !isLocked('input') && !isLocked('region') && !isLocked('regionKind');
  const offered = kinds.filter(({ value }) =>
    value === 'vnnlib' ? statesInputs : value === 'linear' || outputSize > 1,
  );
  return (
    <Dialog title="What must hold" onClose={onClose}>
      <div class="stack property-kinds">
        <Segmented
          label="Kind of property"
          value={kind}
          options={offered}
          onChange={(chosen) => attempt(() => choose(chosen))}
        />
      </div>
      {kind === 'vnnlib' || problem.kind === 'vnnlib' ? (
        <VnnlibDraft problem={problem} network={network} />
      ) : problem.property.kind === 'class' ? (
        <ClassEditor problem={problem} property={problem.property} outputs={outputSize} />
      ) : (
        <LinearEditor
          problem={problem}
          constraints={problem.property.constraints}
          onChange={(constraints) => setProperty({ kind: 'linear', constraints })}
        />
      )}
    </Dialog>
  );
}
