import { render } from 'preact';
import 'uplot/dist/uPlot.min.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/figures.css';
import './styles/sudoku.css';
import './styles/pond.css';
import './styles/cards.css';
import './styles/room.css';
import { App } from './app.tsx';

render(<App />, document.getElementById('app') as HTMLElement);
