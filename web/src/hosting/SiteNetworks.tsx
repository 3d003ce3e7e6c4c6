import { Button } from '../controls/Button.tsx';
import { site, siteFolder } from './this-site.ts';

/** The models that were published with `polycert site --model`. */
export function SiteNetworks({ onOpen }: { onOpen(address: string): void }) {
  if (site.models.length === 0) return null;
  return (
    <div class="row">
      <span class="hint">On this site:</span>
      {site.models.map(({ name, path }) => (
        <Button key={path} onClick={() => onOpen(siteFolder + path)}>
          {name}
        </Button>
      ))}
    </div>
  );
}
