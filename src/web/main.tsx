import { render } from 'preact';
import 'uplot/dist/uPlot.min.css';

render(<a href="docs">API reference</a>, document.getElementById('app') as HTMLElement);
