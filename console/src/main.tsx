import { render } from 'preact';
import { App } from './app/app.js';
import './styles/base.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/feedback.css';
import './styles/groups.css';
import './styles/upload.css';
import './styles/charts.css';
import './styles/matches.css';
import './styles/tune.css';
import './styles/assign.css';

render(<App />, document.getElementById('app')!);
