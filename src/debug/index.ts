export { toMermaid } from './mermaid';
export { toOutline } from './outline';
