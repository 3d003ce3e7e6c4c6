import { slots } from './slots.ts';

export function App() {
  return (
    <main>
      {slots.aboveWorkbench.value.map((Part) => (
        <Part key={Part} />
      ))}
    </main>
  );
}
