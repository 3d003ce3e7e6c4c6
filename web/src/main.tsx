import '@fontsource-variable/inter';
import './styles/tokens.css';
import './styles/base.css';
import './controls/controls.css';
import './plots/plots.css';
import { render } from 'preact';
import { isolate } from './hosting/isolation.ts';
import { startEmbedding } from './share/embedding.ts';
import { startSharing } from './share/start.ts';
import { App } from './shell/App.tsx';
import { restoreTheme } from './shell/theme.ts';
import { getEngine } from './state/engine.ts';
import { startRecording } from './state/history.ts';
import { reloadedAfterCrash, startRecovering } from './state/recovery.ts';
import { startVerifying } from './state/verification.ts';

await isolate();
startEmbedding();
void restoreTheme();
// The engine starts while the saved work is looked up. Whoever needs it first reports any failure.
getEngine().catch(() => undefined);
render(<App />, document.getElementById('app') as HTMLElement);
startVerifying(reloadedAfterCrash);
startRecovering();
startRecording();
void startSharing();
