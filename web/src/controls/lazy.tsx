import type { ComponentType } from 'preact';
import { useTask } from './useTask.ts';

/** A component whose code is fetched when it is first shown: `lazy(async () => (await import('./X.tsx')).X)`. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const { error } = useTask(async () => {
      Loaded ??= await load();
    }, []);
    if (Loaded) return <Loaded {...props} />;
    if (!error) return null;
    return (
      <p class="problem" role="alert">
        This part of the page could not be loaded. Check the connection and reload.
      </p>
    );
  };
}
