import { computed } from '@preact/signals';
import { Maximize2, Minimize2 } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { Button } from '../controls/Button.tsx';
import { lazy } from '../controls/lazy.tsx';
import { Tabs } from '../controls/Tabs.tsx';
import { ScoresView } from '../scores/ScoresView.tsx';
import { isShown, type PanelName, panels } from '../state/restrictions.ts';
import { activeView } from '../state/selection.ts';
import { localProblem } from '../state/workbench.ts';

const views: [PanelName, ComponentType][] = [
  ['scores', ScoresView],
  ['layers', lazy(async () => (await import('../layers/LayersView.tsx')).LayersView)],
  ['compare', lazy(async () => (await import('../compare/CompareView.tsx')).CompareView)],
  ['plane', lazy(async () => (await import('../plane/PlaneView.tsx')).PlaneView)],
  ['dataset', lazy(async () => (await import('../dataset/DatasetView.tsx')).DatasetView)],
  ['graph', lazy(async () => (await import('../graph/GraphView.tsx')).GraphView)],
  ['explain', lazy(async () => (await import('../explain/ExplainView.tsx')).ExplainView)],
];

const isLocal = computed(() => localProblem.value !== null);

export function Views({ enlarged, onEnlarge }: { enlarged: boolean; onEnlarge(enlarged: boolean): void }) {
  const applies: Partial<Record<PanelName, boolean>> = {
    compare: isLocal.value,
    dataset: isLocal.value,
  };
  const available = views.filter(([name]) => isShown(name) && applies[name] !== false);
  const active = available.find(([name]) => name === activeView.value) ?? available[0];
  if (!active) return null;
  const [name, View] = active;
  return (
    <section class="card views" aria-label="Plots">
      <h2 class="visually-hidden">Plots</h2>
      <Button
        kind="quiet"
        icon={enlarged ? Minimize2 : Maximize2}
        label={enlarged ? 'Show the question again' : 'Enlarge the plots'}
        onClick={() => onEnlarge(!enlarged)}
      />
      <Tabs
        label="Views"
        value={name}
        options={available.map(([value]) => ({ value, label: panels[value] }))}
        onChange={(chosen) => {
          activeView.value = chosen;
        }}
      >
        <View />
      </Tabs>
    </section>
  );
}
