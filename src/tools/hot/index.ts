export { hotReload } from './hot-reload';
