import { render } from 'preact';

render(<h1>Back office</h1>, document.body);
