import { useState } from 'preact/hooks';
import { controls, panels } from '../state/restrictions.ts';
import { Choices } from './Choices.tsx';
import { controlNames, type Embedding, embeddingQuery, iframeSnippet, panelNames } from './embedding.ts';
import { CopyField } from './link-parts.tsx';

const usual: Embedding = { shown: ['input', 'region', 'verdict', 'counterexample', 'scores'], locked: ['model'] };

export function EmbedForm({ link, title }: { link: string; title: string }) {
  const [{ shown, locked }, setEmbedding] = useState(usual);
  const address = link.replace('#', `${embeddingQuery({ shown, locked })}#`);
  return (
    <>
      <CopyField primary label="HTML for your page" text={iframeSnippet(address, title)} />
      <Choices
        legend="Show"
        names={panelNames}
        labels={panels}
        chosen={shown}
        onChange={(shown) => setEmbedding({ shown, locked })}
      />
      <Choices
        legend="Lock"
        names={controlNames}
        labels={controls}
        chosen={locked}
        onChange={(locked) => setEmbedding({ shown, locked })}
      />
      <p class="hint">
        <a href={address} target="_blank" rel="noreferrer">
          Preview in a new tab
        </a>
        . Hiding and locking keep readers on track; anyone who edits the address can undo them.
      </p>
    </>
  );
}
