import './neuron-graph.css';
import { PlotFrame, type PlotSize } from '../plots/PlotFrame.tsx';
import { isSpeltOut } from './Constraints.tsx';
import type { Neuron, Step, Walk } from './walk.ts';

interface Props {
  walk: Walk;
  step?: Step;
  selected?: Neuron;
  stale: boolean;
  title?: string;
  hint?: string;
  onSelect(neuron: Neuron): void;
}

const headingHeight = 22;
const rowHeight = (walk: Walk) => (isSpeltOut(walk) ? 76 : 31);
const rowCount = (walk: Walk) => Math.max(...walk.layers.map(({ neurons }) => neurons.length));

function layOut(walk: Walk, { width, height }: PlotSize) {
  const column = width / walk.layers.length;
  const middle = (height + headingHeight) / 2;
  const place = ({ layer, index }: Neuron) => {
    const fromMiddle = index - ((walk.layers[layer]?.neurons.length ?? 1) - 1) / 2;
    return { x: (layer + 0.5) * column, y: middle + fromMiddle * rowHeight(walk) };
  };
  return { column, middle, place, radius: Math.min(isSpeltOut(walk) ? 18 : 13, column * 0.3) };
}

type Layout = ReturnType<typeof layOut>;

function Wires({ walk, step, layout }: { walk: Walk; step?: Step; layout: Layout }) {
  const wires = walk.neurons.flatMap((neuron) => {
    const affine = walk.layers[neuron.layer]?.kind === 'affine';
    return neuron.constraints.upper.terms.flatMap(({ variable, coefficient }) => {
      const source = walk.neurons[variable - 1];
      if (!source || (affine && walk.notation.isZero(coefficient))) return [];
      const active = step?.used.some((use) => use.neuron === neuron);
      return [{ from: layout.place(source), to: layout.place(neuron), weight: affine ? coefficient : null, active }];
    });
  });
  const labelled = isSpeltOut(walk) && layout.column > 90;
  // Near its source, where wires that cross in the middle are still apart.
  const along = (from: number, to: number) => from + 0.3 * (to - from);
  // Beside a level wire, which would otherwise read as the number's minus sign.
  const drop = (from: number, to: number) => (from !== to ? 4 : from > layout.middle ? 14 : -6);
  return (
    <g class={isSpeltOut(walk) ? 'wires' : 'wires crowded'}>
      {wires.map(({ from, to, weight, active }, index) => (
        <path
          key={index}
          class={`${active ? 'active' : ''} ${weight !== null && weight < 0 ? 'negative' : ''}`}
          d={`M${from.x} ${from.y}L${to.x} ${to.y}`}
        />
      ))}
      {wires.map(
        (wire, index) =>
          labelled &&
          wire.weight !== null && (
            <text
              key={index}
              x={along(wire.from.x, wire.to.x)}
              y={along(wire.from.y, wire.to.y)}
              dy={drop(wire.from.y, wire.to.y)}
            >
              {walk.notation.text(wire.weight)}
            </text>
          ),
      )}
    </g>
  );
}

function Node({ neuron, layout, ...props }: Props & { neuron: Neuron; layout: Layout }) {
  const { walk, step, selected, onSelect } = props;
  const { x, y } = layout.place(neuron);
  const { radius, column } = layout;
  const { lower, upper } = neuron.bounds;
  const range = `[${walk.notation.text(lower, 'lower')}, ${walk.notation.text(upper, 'upper')}]`;
  const inStep = step?.expression.terms.some(({ variable }) => variable === neuron.variable);
  const states = [inStep && 'active', neuron === selected && 'selected', neuron.unstable && 'relaxed'];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the list beside the derivation makes the same choice by keyboard
    <g
      class={['neuron', ...states.filter(Boolean)].join(' ')}
      transform={`translate(${x} ${y})`}
      onClick={() => onSelect(neuron)}
    >
      <title>{`x${neuron.variable} in ${range}`}</title>
      {neuron.unstable && <circle class="ring" r={radius + 2.5} />}
      <circle r={radius} />
      <text class="variable" font-size={radius * 0.95} dy="0.2em">
        x
        <tspan font-size="0.7em" dy="0.3em">
          {neuron.variable}
        </tspan>
      </text>
      {isSpeltOut(walk) && range.length * 5.2 < column && (
        <text class="range" y={neuron.index === 0 ? -radius - 8 : radius + 16}>
          {range}
        </text>
      )}
    </g>
  );
}

function Drawing({ size, ...props }: Props & { size: PlotSize }) {
  const { walk, step } = props;
  const layout = layOut(walk, size);
  return (
    <g class="neuron-graph" text-anchor="middle">
      {walk.layers.map(
        ({ title }, layer) =>
          title.length * 5.5 < layout.column && (
            <text key={layer} class="axis" x={(layer + 0.5) * layout.column} y={10}>
              {title}
            </text>
          ),
      )}
      <Wires walk={walk} step={step} layout={layout} />
      {walk.neurons.map((neuron) => (
        <Node key={neuron.variable} neuron={neuron} layout={layout} {...props} />
      ))}
    </g>
  );
}

export function NeuronGraph(props: Props) {
  const { walk, stale } = props;
  const table = () => [
    ['neuron', 'layer', 'lower', 'upper'],
    ...walk.neurons.map(({ variable, layer, bounds }) => [`x${variable}`, layer, bounds.lower, bounds.upper]),
  ];
  return (
    <PlotFrame
      title={props.title ?? 'Neurons and their bounds'}
      hint={
        props.hint ?? 'Choose a neuron to derive its bounds. Ringed: its constraints differ. Dashed: a negative weight.'
      }
      height={headingHeight + rowCount(walk) * rowHeight(walk) + 4}
      table={table}
      stale={stale}
    >
      {(size) => <Drawing size={size} {...props} />}
    </PlotFrame>
  );
}
