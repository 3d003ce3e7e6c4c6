import '@fontsource-variable/inter';
import './styles/tokens.css';
import './styles/base.css';
import './controls/controls.css';
import './plots/plots.css';
import { render } from 'preact';
import { App } from './shell/App.tsx';
import { startVerifying } from './state/verification.ts';

render(<App />, document.getElementById('app') as HTMLElement);
startVerifying();
