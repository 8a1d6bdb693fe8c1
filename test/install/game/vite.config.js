import { ticktree } from 'ticktree/vite';

export default { plugins: [ticktree({ tasks: './tasks.js' })] };
